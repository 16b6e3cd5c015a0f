// Menus, dialogs and passing messages.

import { button, fill, html, part } from "./dom.js";
import { followArrow } from "./focus.js";
import { changed, isTouch, voidPress } from "./guard.js";
import { withSymbols } from "./symbols.js";

/**
 * @import { Child } from "./dom.js"
 * @typedef {{label: string, run: () => void, isOn?: boolean}} MenuItem
 */

/** Between a menu and what it belongs to, or the edge of the window, in pixels. */
const MARGIN = 6;

const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
const menu = part("menu");
/** @type {Element | null} What had the focus before the menu. */
let opener = null;
let toastTimer = 0;

/**
 * @param {HTMLElement} anchor
 * @param {MenuItem[]} items
 * @param {Child[]} reading What is shown over the items, such as the card that they are about.
 */
export function showMenu(anchor, items, reading = []) {
  const entries = items.map(({ label, run, isOn }) => {
    const entry = button("", withSymbols(label), () => {
      closeMenu();
      run();
    });
    entry.role = isOn === undefined ? "menuitem" : "menuitemcheckbox";
    if (isOn !== undefined) entry.ariaChecked = String(isOn);
    return entry;
  });
  closeMenu();
  // All that is outside a modal dialog is out of reach.
  (dialog.open ? dialog : document.body).append(menu);
  const list = Object.assign(html("div", "items", entries), { role: "menu" });
  fill(menu, [reading.length > 0 && html("div", "reading", reading), entries.length > 0 && list]);
  opener = document.activeElement;
  menu.showPopover();
  const isClear = place(menu, anchor.getBoundingClientRect());
  (entries[0] ?? menu).focus({ preventScroll: true });
  if (!isTouch() || !isClear) changed();
}

/**
 * Puts a box on the first side of another where it fits, and says whether there was one.
 * @param {HTMLElement} element
 * @param {DOMRect} anchor
 */
function place(element, anchor) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const [right, bottom] = [innerWidth - width - MARGIN, innerHeight - height - MARGIN];
  const x = Math.max(MARGIN, Math.min(anchor.x + (anchor.width - width) / 2, right));
  const y = Math.max(MARGIN, Math.min(anchor.y + (anchor.height - height) / 2, bottom));
  const clear = [
    { x, y: anchor.bottom + MARGIN },
    { x, y: anchor.top - height - MARGIN },
    { x: anchor.right + MARGIN, y },
    { x: anchor.left - width - MARGIN, y },
  ].find((it) => it.x >= MARGIN && it.x <= right && it.y >= MARGIN && it.y <= bottom);
  Object.assign(element.style, { left: `${clear?.x ?? x}px`, top: `${clear?.y ?? y}px` });
  return clear !== undefined;
}

export function closeMenu() {
  if (!isMenuOpen()) return;
  menu.hidePopover();
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
}

const isMenuOpen = () => menu.matches(":popover-open");

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function showDialog(title, content) {
  closeMenu();
  document.body.append(menu);
  fill(dialog, [html("header", "", [html("h2", "", [title]), button("", ["Close"], closeDialog)]), ...content]);
  dialog.ariaLabel = title;
  if (!dialog.open) dialog.showModal();
  changed();
}

export function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  changed();
}

/**
 * Asks before something that is hard to take back. The safe answer has the focus.
 * @param {string} title
 * @param {string} text
 * @param {string} verb The words on the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirm(title, text, verb) {
  return new Promise((resolve) => {
    const answer = (/** @type {boolean} */ isSure) => () => {
      closeDialog();
      resolve(isSure);
    };
    const cancel = button("", ["Cancel"], answer(false));
    const controls = html("div", "controls", [cancel, button("danger", [verb], answer(true))]);
    showDialog(title, [html("div", "confirmation", [html("p", "", [text]), controls])]);
    cancel.focus();
    // The event comes late, so that of a dialog before this one may still be on its way.
    dialog.onclose = () => dialog.open || resolve(false);
  });
}

export function isOverlayOpen() {
  return dialog.open || isMenuOpen();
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

menu.tabIndex = -1;
menu.addEventListener("keydown", (event) => {
  followArrow(event, menu);
  if (["Tab", "Escape"].includes(event.key) || (event.target === menu && [" ", "Enter"].includes(event.key))) {
    event.preventDefault();
    event.stopPropagation();
    closeMenu();
  }
});

// A press beside a menu only closes it, but a finger can go from reading one card to reading another. The browser's own
// way of closing a popover would also close one that was opened by a press that is still held.
document.addEventListener("pointerdown", ({ target }) => {
  if (!isMenuOpen() || !(target instanceof Element) || menu.contains(target)) return;
  if (!isTouch() || !target.closest(".card, .object, .life")) voidPress();
  closeMenu();
});
