// A dogfight, laid out as each attack above the card that answers it.

import { h } from "./dom.js";

export function dogfight(pieces) {
  const { fight, seats, zones } = pieces.scene;
  const title = (name) => seats.find((seat) => seat.name === name)?.title ?? "Nobody";
  const length = Math.max(fight.length, fight.rounds.length);
  const drawn = new Set();

  const cell = (played, round) => {
    if (!played) return h("div", { class: "slot awaited" }, round + 1);
    if (!played.name) return h("div", { class: "slot awaited" }, h("small", {}, "No card"));
    const index = zones.table.cards.findIndex((card, n) => card.name === played.name && !drawn.has(n));
    drawn.add(index);
    return pieces.card(played, index < 0 ? [] : pieces.choicesAt(zones.table, index),
      h("b", { class: "strength", title: "Strength" }, played.strength));
  };
  const side = (column, seat, verb) => h("div", { class: "wing" },
    h("h3", {}, `${title(seat)} ${verb}`, fight.victor === seat && h("span", { class: "tag turn" }, "Wins")),
    h("div", { class: "row" }, Array.from({ length }, (_, n) => cell(fight.rounds[n]?.[column], n))));

  return h("section", { class: "dogfight", vars: { rounds: Math.max(length, 3) } },
    h("h2", {}, "Dogfight", fight.extra_damage > 0 && h("small", {}, ` +${fight.extra_damage} Damage`)),
    side(0, fight.attacker, "attacks"),
    side(1, fight.defender, "defends"));
}
