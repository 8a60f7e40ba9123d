// Draws a measurement. The server has already put each figure into words.

import { capitalised, h } from "./dom.js";

export function report(result) {
  return [
    h("p", { class: "verdict" }, result.verdict),
    h("p", { class: "aside" }, `${result.headline} Intervals are 95%.`),
    result.faults.map((fault) => h("pre", { class: "trouble" }, fault)),
    result.cards.map(cardFigures),
    result.changes.length > 0 && [h("h3", {}, "The game without and with it"), changes(result.changes)],
  ];
}

function cardFigures({ name, flags, figures }) {
  const items = figures.map(([label, value, bounds]) =>
    h("div", {}, h("dt", {}, capitalised(label)), h("dd", {}, h("strong", {}, value), h("small", {}, bounds))),
  );
  return [
    h("h3", {}, name, flags.length > 0 && `: ${flags.join(", ")}`),
    h("dl", { class: "figures" }, items),
  ];
}

function changes(rows) {
  const heads = ["Figure", "Without", "With", "Change"].map((name) => h("th", { scope: "col" }, name));
  const body = rows.map(([label, before, after, change, bounds, verdict]) => {
    const isClear = ["higher", "lower"].includes(verdict);
    return h(
      "tr",
      { class: isClear && "clear" },
      h("th", { scope: "row" }, label, h("small", {}, verdict)),
      h("td", {}, before),
      h("td", {}, after),
      h("td", {}, change, h("small", {}, bounds)),
    );
  });
  return h("table", { class: "changes" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
}
