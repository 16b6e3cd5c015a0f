// Menus, dialogs and passing messages.

import { button, fill, html, part } from "./dom.js";
import { withSymbols } from "./symbols.js";

/** @import { Child } from "./dom.js" */

const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
let toastTimer = 0;

/**
 * @param {HTMLElement} anchor
 * @param {{label: string, run: () => void, isOn?: boolean}[]} items
 */
export function showMenu(anchor, items) {
  const menu = part("menu");
  const entries = items.map(({ label, run, isOn }) => {
    const entry = button("", withSymbols(label), () => {
      menu.hidePopover();
      run();
    });
    entry.role = isOn === undefined ? "menuitem" : "menuitemcheckbox";
    if (isOn !== undefined) entry.ariaChecked = String(isOn);
    return entry;
  });
  fill(menu, entries);
  menu.showPopover();
  const [box, size] = [anchor.getBoundingClientRect(), menu.getBoundingClientRect()];
  const top = box.bottom + size.height < innerHeight ? box.bottom + 4 : box.top - size.height - 4;
  menu.style.top = `${Math.max(top, 4)}px`;
  menu.style.left = `${Math.max(Math.min(box.left, innerWidth - size.width - 8), 4)}px`;
  entries[0]?.focus();
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function showDialog(title, content) {
  fill(dialog, [
    html("header", "", [html("h2", "", [title]), button("", ["Close"], () => dialog.close())]),
    ...content,
  ]);
  if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

export function isOverlayOpen() {
  return dialog.open || part("menu").matches(":popover-open");
}

/** @param {unknown} message A string or an error. */
export function toast(message) {
  const element = part("toast");
  const text = message instanceof Error ? message.message : String(message);
  fill(element, withSymbols(text));
  element.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.togglePopover(false), 3000 + 50 * text.length);
}
