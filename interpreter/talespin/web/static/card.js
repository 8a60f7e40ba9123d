// Draws a face from talespin.printing.faces. The PDF draws the same data to the same measures.

import { h, svg } from "./dom.js";

const SMALLEST_FIT = 0.55;
const SMALLEST_WITH_FLAVOUR = 0.75;

const part = (name, ...children) => h("span", { class: `card-${name}` }, children);

function drawing(path, meaning) {
  const role = meaning ? { role: "img", "aria-label": meaning } : { "aria-hidden": "true" };
  return svg("svg", { viewBox: "0 0 100 100", ...role }, svg("path", { d: path }));
}

function edge({ number, label, icons, both }, isFoot) {
  const marks = icons.map((icon) => part("icon", icon.label, drawing(icon.path, icon.meaning)));
  const classes = ["card-edge", both && [6, 9].includes(number) && "card-underlined", isFoot && "card-foot"];
  return h("span", { class: classes, "aria-hidden": isFoot && "true" },
    part("number", String(number)), part("label", label), marks);
}

function picture(face, url) {
  return h("span", { class: ["card-art", `card-${face.pattern}`] }, drawing(face.emblem),
    url && h("img", { alt: "", onerror: ({ target }) => target.remove(), src: url }));
}

function shrink(element, overflows, smallest = SMALLEST_FIT) {
  element.style.removeProperty("--fit");
  for (let fit = 0.95; overflows() && fit >= smallest - 0.001; fit -= 0.05) {
    element.style.setProperty("--fit", fit.toFixed(2));
  }
}

// As in the PDF, text that does not fit shrinks the picture, then the type, then hides the flavour.
function fit(card) {
  const isTall = (element) => element.scrollHeight > element.clientHeight + 1;
  for (const each of card.querySelectorAll(".card-label, .card-kind, .card-name")) {
    shrink(each, () => each.scrollWidth > each.clientWidth || isTall(each));
  }
  const text = card.querySelector(".card-text");
  card.classList.remove("card-crowded");
  shrink(text, () => isTall(text), SMALLEST_WITH_FLAVOUR);
  if (isTall(text)) {
    card.classList.add("card-crowded");
    shrink(text, () => isTall(text));
  }
}

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) if (contentRect.width) fit(target);
});
document.fonts.addEventListener("loadingdone", () => {
  document.querySelectorAll(".card:not(.card-back)").forEach(fit);
});

/** The front of a card, as wide as its parent. `image` is the URL of its author's picture. */
export function cardFace(face, { image } = {}) {
  const stats = face.stats.map(([label, value]) =>
    part("stat", part("value", value), part("caption", label)),
  );
  const lines = face.lines.map(([lead, rest]) => part("line", part("lead", lead), rest));
  const side = face.side && part("side", drawing(face.side.path), face.side.label);
  const vars = { tone: face.colour, pale: face.tints[0], mid: face.tints[1] };
  const card = h("div", { class: "card", vars }, part("frame",
    face.edge && edge(face.edge, false),
    part("name", part("title", face.name)),
    picture(face, image),
    part("strip", part("kind", face.kind), side),
    stats.length > 0 && part("stats", ...stats),
    part("text", ...lines, face.flavour && part("flavour", face.flavour)),
    face.edge?.both && edge(face.edge, true),
  ));
  sizes.observe(card);
  return card;
}

export function cardBack() {
  return h("div", { class: "card card-back", role: "img", "aria-label": "A face-down card" },
    part("frame", part("medal")));
}
