// Draws a face from talespin.printing.faces. The PDF draws the same data to the same measures.

const SVG = "http://www.w3.org/2000/svg";
const SMALLEST_FIT = 0.55;
const SMALLEST_WITH_FLAVOUR = 0.75;

function part(name, ...children) {
  const element = document.createElement("span");
  element.className = `card-${name}`;
  element.append(...children.filter(Boolean));
  return element;
}

function drawing(path, meaning) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 100 100");
  if (meaning) {
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", meaning);
  } else {
    svg.setAttribute("aria-hidden", "true");
  }
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return svg;
}

function edge({ number, label, icons, both }, isFoot) {
  const marks = icons.map((icon) => part("icon", icon.label, drawing(icon.path, icon.meaning)));
  const element = part("edge", part("number", String(number)), part("label", label), ...marks);
  element.classList.toggle("card-underlined", both && [6, 9].includes(number));
  if (isFoot) {
    element.classList.add("card-foot");
    element.setAttribute("aria-hidden", "true");
  }
  return element;
}

function picture(face, url) {
  const element = part("art", drawing(face.emblem));
  element.classList.add(`card-${face.pattern}`);
  if (url) {
    const image = element.appendChild(new Image());
    image.alt = "";
    image.addEventListener("error", () => image.remove());
    image.src = url;
  }
  return element;
}

function shrink(element, overflows, smallest = SMALLEST_FIT) {
  element.style.removeProperty("--fit");
  for (let fit = 0.95; overflows() && fit >= smallest - 0.001; fit -= 0.05) {
    element.style.setProperty("--fit", fit.toFixed(2));
  }
}

// As on paper, the picture gives way first, then the size of the type, then the flavour.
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

function blank(...children) {
  const card = document.createElement("div");
  card.className = "card";
  card.append(part("frame", ...children));
  return card;
}

/** The front of a card, as wide as its parent. `image` is the URL of its author's picture. */
export function cardFace(face, { image } = {}) {
  const stats = face.stats.map(([label, value]) =>
    part("stat", part("value", value), part("caption", label)),
  );
  const lines = face.lines.map(([lead, rest]) => part("line", part("lead", lead), rest));
  const side = face.side && part("side", drawing(face.side.path), face.side.label);
  const card = blank(
    face.edge && edge(face.edge, false),
    part("name", part("title", face.name)),
    picture(face, image),
    part("strip", part("kind", face.kind), side),
    stats.length && part("stats", ...stats),
    part("text", ...lines, face.flavour && part("flavour", face.flavour)),
    face.edge?.both && edge(face.edge, true),
  );
  card.style.setProperty("--tone", face.colour);
  card.style.setProperty("--pale", face.tints[0]);
  card.style.setProperty("--mid", face.tints[1]);
  sizes.observe(card);
  return card;
}

export function cardBack() {
  const card = blank(part("medal"));
  card.classList.add("card-back");
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", "A face-down card");
  return card;
}
