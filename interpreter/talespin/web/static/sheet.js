// The page's one dialog.

import { byId, h, put } from "./dom.js";

const sheet = byId("sheet");
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

export const closeSheet = () => sheet.close();
export const sheetIsOpen = () => sheet.open;

export function openSheet(kind, title, ...content) {
  const close = h("button", { class: "close", "aria-label": "Close", onclick: closeSheet }, "×");
  sheet.dataset.kind = kind;
  put(sheet, h("div", { class: "leaf" }, h("h2", { id: "sheet-title" }, title), content, close));
  if (!sheet.open) sheet.showModal();
  (sheet.querySelector(".primary") ?? close).focus({ preventScroll: true });
  sheet.scrollTop = 0;
}
