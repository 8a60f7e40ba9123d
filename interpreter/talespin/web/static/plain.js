// Any ruleset's table, zone by zone. The ring's board uses it for what a variant adds.

import { cardBack } from "./card.js";
import { capital, counted, h, spoken } from "./dom.js";

const MOST_LAID_OUT = 8;

export function plainBoard(pieces) {
  const { scene } = pieces;
  const seats = scene.seats.toSorted((a, b) => (a.name === scene.seat) - (b.name === scene.seat));
  return h("div", { class: "plain" },
    h("section", { class: "baize", "aria-label": "The table" },
      figures([...scene.figures, ...scene.effects]),
      h("div", { class: "zones" }, zones(pieces, scene))),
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
  return facts.length > 0 && h("ul", { class: "figures" }, facts.map((fact) => h("li", {}, capital(fact))));
}

// One's own private zones are in the dock instead.
export function zones(pieces, holder, isMine = false) {
  return Object.entries(holder.zones)
    .filter(([, zone]) => zone.count && !zone.placed && !(isMine && zone.private))
    .map(([name, zone]) => {
      const seen = zone.cards.some((card) => card.name);
      const laidOut = zone.spread || (seen && zone.count <= MOST_LAID_OUT);
      return h("div", { class: "zone" },
        h("h3", {}, `${spoken(name)} · ${zone.count}`),
        h("div", { class: "row" }, laidOut ? pieces.cards(zone) : pile(pieces, name, zone)));
    });
}

export function pile(pieces, name, zone) {
  const top = zone.cards.findLast((card) => card.name);
  return h("div", { class: "slot" }, h("button", {
    class: "piece whole pile",
    "aria-label": `${capital(spoken(name))}, ${counted(zone.count, "card")}`,
    disabled: !top,
    onclick: () => pieces.actions.browse(name, zone),
  }, top ? pieces.face(top.name) : cardBack()));
}
