// The bar at the foot of the page: the question, choices not shown on the board, and the hand.

import { byId, h, put, withSpaces } from "./dom.js";

const MOST_WITHOUT_SEARCH = 24;

// It is drawn after the board, so that it knows which choices are still without a place.
export function drawDock(pieces, log, isBehind) {
  const { scene } = pieces;
  const mine = scene.seats.find((seat) => seat.name === scene.seat);
  const held = Object.entries(mine.zones).filter(([, zone]) => zone.private && zone.count);
  const hand = held.map(([name, zone]) => [
    held.length > 1 && h("h3", {}, withSpaces(name)),
    pieces.cards(zone),
  ]);
  const loose = pieces.unplaced.filter((choice) => choice.card);
  const words = pieces.unplaced.filter((choice) => !choice.card);
  const offered = loose.map((choice) => pieces.card({ name: choice.card }, [choice]));

  put(byId("prompt"), scene.decision ? question(pieces, words) : waiting(pieces, log, isBehind));
  put(byId("hand"), h("div", { class: "row" },
    offered, offered.length > 0 && hand.length > 0 && h("h3", {}, "Your hand"), hand));
  byId("prompt").classList.toggle("asking", Boolean(scene.decision));
  drawChoosing(scene);
}

// Who has yet to answer a question that several seats are asked at once.
export function drawChoosing({ choosing = [], seats, seat: me }) {
  const names = seats.filter((seat) => choosing.includes(seat.name))
    .map((seat) => (seat.name === me ? "you" : seat.title));
  const line = byId("prompt").querySelector(".choosing");
  if (line) line.textContent = names.length ? `Still to choose: ${names.join(", ")}.` : "";
}

function question(pieces, choices) {
  const { question: asked, cause, tip, reminder, can_start_again } = pieces.scene.decision;
  const buttons = choices.map((choice) => {
    const button = h("button", { class: "button lit", onclick: () => pieces.actions.choose(choice) },
      choice.caption, choice.note && h("small", {}, choice.note));
    button.choices = [choice];
    return button;
  });
  const rules = cause && pieces.about.cards[cause].lines.map((line) => line.join(" ")).join(" ");
  return [
    h("div", { class: "say" },
      h("h2", {}, cause && pieces.chip({ name: cause }), asked),
      (tip || rules) && h("p", {}, tip || rules),
      reminder && h("p", {}, `${reminder} `, h("b", { class: "choosing" }))),
    buttons.length > MOST_WITHOUT_SEARCH && searchBox(buttons),
    h("div", { class: "actions" }, buttons,
      can_start_again && h("button", { class: "button quiet", onclick: pieces.actions.startAgain }, "Start again")),
  ];
}

// Narrows a long list of choices, such as every card's name, to those that contain what is typed.
function searchBox(buttons) {
  const narrow = ({ target }) => buttons.forEach((button) => {
    button.hidden = !button.textContent.toLowerCase().includes(target.value.trim().toLowerCase());
  });
  return h("input", { type: "search", placeholder: "Search", "aria-label": "Search the choices", oninput: narrow });
}

function waiting({ scene, actions }, log, isBehind) {
  if (scene.ending) {
    return [h("div", { class: "say" }, h("h2", {}, scene.ending.why)),
      h("div", { class: "actions" }, h("button", { class: "button", onclick: actions.result }, "The result"))];
  }
  const awaited = scene.seats.find((seat) => seat.name === scene.waiting_for);
  const status = scene.fault ? "The game cannot go on."
    : awaited && !isBehind ? `Waiting for ${awaited.title}…` : "In flight…";
  const isOpen = scene.choosing?.length > 0 && !scene.fault && !isBehind;
  const latest = isOpen && scene.chosen ? `You chose: ${withSpaces(scene.chosen)}.` : log.at(-1);
  return [
    h("div", { class: "say" }, h("h2", {}, latest ?? "The table is being set."),
      h("p", {}, isOpen ? h("b", { class: "choosing" }) : status)),
    isBehind && h("div", { class: "actions" }, h("button", { class: "button quiet", onclick: actions.skip }, "Skip ahead")),
  ];
}
