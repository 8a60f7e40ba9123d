// The page's one dialog.

import { byId, h, put } from "./dom.js";

const dialog = byId("sheet");
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

export const closeDialog = () => dialog.close();
export const dialogIsOpen = () => dialog.open;

export function openDialog(kind, title, ...content) {
  const close = h("button", { class: "close", "aria-label": "Close", onclick: closeDialog }, "×");
  dialog.dataset.kind = kind;
  put(dialog, h("div", { class: "leaf" }, h("h2", { id: "sheet-title" }, title), content, close));
  if (!dialog.open) dialog.showModal();
  (dialog.querySelector(".primary") ?? close).focus({ preventScroll: true });
  dialog.scrollTop = 0;
}
