// Draws cards as buttons. Each can be opened to read, and is highlighted when it can be chosen.

import { cardBack, cardFace } from "./card.js";
import { byId, h, put } from "./dom.js";

export class Pieces {
  #placed = new Set();
  #spare;
  #faces = [];

  // `actions` has `choose(choice)` and `inspect(name, choices)`.
  // Fitting a card's text is slow, so the faces of the `replaced` pieces are used again.
  constructor(about, scene, actions, replaced) {
    this.#spare = new Map();
    for (const [name, face] of replaced?.#faces ?? []) {
      this.#spare.set(name, [...(this.#spare.get(name) ?? []), face]);
    }
    Object.assign(this, { about, scene, actions });
    this.choices = scene.decision?.choices ?? [];
  }

  // The choices that are not yet attached to anything drawn.
  get unplaced() {
    return this.choices.filter((choice) => !this.#placed.has(choice));
  }

  // The choices for the card at this place. Identical copies in a private zone share one choice.
  choicesAt(zone, index) {
    if (this.pickNumber(zone, index)) return [];
    const card = zone.cards[index];
    const found = this.choices.filter(({ place, subject }) => {
      if (!place?.startsWith(`${zone.address}.`)) return false;
      const offered = Number(place.slice(zone.address.length + 1)) - 1;
      return offered === index || (subject === card.name && !zone.spread && zone.private);
    });
    found.forEach((choice) => this.#placed.add(choice));
    return found;
  }

  // Where the card at this place comes among those that have been picked, from 1, or else 0.
  pickNumber(zone, index) {
    const picked = this.scene.decision?.chosen ?? [];
    return picked.findIndex(({ place }) => place === `${zone.address}.${index + 1}`) + 1;
  }

  #marked(piece, zone, index) {
    const number = this.pickNumber(zone, index);
    if (number) piece.dataset.picked = number;
    return piece;
  }

  face(name) {
    const face = this.#spare.get(name)?.shift() ?? faceOf(this.about, name);
    this.#faces.push([name, face]);
    return face;
  }

  // A click makes the one choice that the card stands for, and otherwise opens the card.
  button(name, choices, attributes, ...content) {
    const { choose, inspect } = this.actions;
    const label = choices.map((choice) => choice.caption).join(", or ");
    const button = h("button", {
      ...attributes,
      class: [...[attributes.class].flat(), "piece", choices.length && "lit"],
      "aria-label": [label || name || "A face-down card", attributes["aria-label"]].filter(Boolean).join(", "),
      "data-name": name,
      disabled: !name && !choices.length,
      onclick: () => (choices.length === 1 ? choose(choices[0]) : inspect(name, choices)),
      oncontextmenu: name && ((event) => {
        event.preventDefault();
        inspect(name, choices);
      }),
    }, content);
    button.choices = choices;
    return button;
  }

  card({ name, notes }, choices = [], ...extra) {
    const verbs = choices.map((choice) => choice.verb).join(" / ");
    return h("div", { class: "slot" },
      this.button(name, choices, { class: "whole" }, name ? this.face(name) : cardBack(),
        verbs && h("span", { class: "verb" }, verbs)),
      name && choices.length === 1 && h("button", { class: "magnify", tabindex: -1,
        "aria-label": `Read ${name}`, onclick: () => this.actions.inspect(name, choices) }, "i"),
      notes && h("span", { class: "notes" }, notes.join(", ")),
      extra);
  }

  chip({ name, notes }, choices = []) {
    const face = this.about.cards[name];
    return this.button(name, choices, { class: "chip", vars: { tone: face?.colour ?? "gray" },
      "aria-label": face?.side?.label },
      sideMark(face), h("span", {}, name ?? "Unseen"), notes && h("small", {}, notes.join(", ")),
      choices.length > 0 && h("b", {}, choices.map((choice) => choice.verb).join(" / ")));
  }

  cards(zone) {
    return zone.cards.map((card, n) => this.#marked(this.card(card, this.choicesAt(zone, n)), zone, n));
  }

  chips(zone) {
    return zone.cards.map((card, n) => this.#marked(this.chip(card, this.choicesAt(zone, n)), zone, n));
  }
}

export function faceOf(about, name) {
  const face = about.cards[name];
  return cardFace(face, { image: face.image && `image?card=${encodeURIComponent(name)}` });
}

// A side has a shape as well as a colour.
export function sideMark(face) {
  const side = face?.side?.label.toLowerCase();
  return side && h("i", { class: "side", title: side }, side === "red" ? "◆" : "●");
}

// Pointing at a piece, or tabbing to it, shows its whole card.
export function enablePreview(about) {
  const peek = byId("peek");
  const look = ({ type, target, pointerType }) => {
    const wanted = type === "focusin" ? target.matches(":focus-visible") : pointerType === "mouse";
    const name = wanted && !target.closest("dialog") && target.closest("[data-name]")?.dataset.name;
    if ((name || "") === peek.dataset.of) return;
    peek.dataset.of = name || "";
    put(peek, name && faceOf(about, name));
  };
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, look);
}

export function hidePreview() {
  byId("peek").dataset.of = "";
  put(byId("peek"));
}
