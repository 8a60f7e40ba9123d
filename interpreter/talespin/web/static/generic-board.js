// Any ruleset's table, zone by zone. The ring's board uses it for what a variant adds.

import { cardBack } from "./card.js";
import { capitalised, counted, h, withSpaces } from "./dom.js";

const MOST_LAID_OUT = 5; // of a zone that is not in play

export function genericBoard(pieces) {
  const { scene } = pieces;
  const seats = scene.seats.toSorted((a, b) => (a.name === scene.seat) - (b.name === scene.seat));
  const facts = figures([...scene.figures, ...scene.effects]), shared = zones(pieces, scene);
  // If the ruleset has a shared zone, its area is drawn even when empty, so the layout stays still.
  const hasSharedArea = facts || shared.length > 0 || Object.keys(scene.zones).some((name) => name !== "stack");
  return h("div", { class: "plain" },
    hasSharedArea && h("section", { class: "baize", "aria-label": "The table" },
      facts, h("div", { class: "zones" }, shared)),
    seats.map((seat) => h("section", { class: ["manifest", scene.turn === seat.name && "active"] },
      h("header", {}, h("h2", {}, seat.title), tags(scene, seat)),
      figures(seat.figures),
      h("div", { class: "zones" }, zones(pieces, seat, seat.name === scene.seat)))));
}

export function tags(scene, seat) {
  return [
    seat.name === scene.seat && h("span", { class: "tag" }, "You"),
    seat.name === scene.turn && scene.seats.length > 1 && !scene.ending && h("span", { class: "tag turn" }, "Turn"),
  ];
}

export function figures(facts) {
  return facts.length > 0 && h("ul", { class: "figures" }, facts.map((fact) => h("li", {}, capitalised(fact))));
}

// One's own private zones are in the dock instead.
export function zones(pieces, holder, isMine = false) {
  return Object.entries(holder.zones)
    .filter(([, zone]) => zone.count && !zone.placed && !(isMine && zone.private))
    .map(([name, zone]) => {
      const most = holder === pieces.scene || zone.private ? MOST_LAID_OUT : 0;
      const laidOut = zone.spread || (zone.count <= most && zone.cards.some((card) => card.name));
      return h("div", { class: ["zone", laidOut && "laid-out"] },
        h("h3", {}, `${withSpaces(name)} · ${zone.count}`),
        h("div", { class: "row" }, laidOut ? pieces.cards(zone) : pile(pieces, name, zone)));
    });
}

function pile(pieces, name, zone) {
  const top = zone.cards.length > 0 && zone.cards.every((card) => card.name) && zone.cards.at(-1);
  return h("div", { class: "slot" }, h("button", {
    class: "piece whole pile",
    "aria-label": `${capitalised(withSpaces(name))}, ${counted(zone.count, "card")}`,
    disabled: !zone.cards.some((card) => card.name),
    onclick: () => pieces.actions.browse(name, zone),
  }, top ? pieces.face(top.name) : cardBack()));
}
