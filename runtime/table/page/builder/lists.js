// Deck lists into the page, and out of it.

import { button, html } from "../dom.js";
import { closeDialog, showDialog } from "../overlay.js";

/**
 * Asks for a list. The dialog stays open, with the reason, if `take` refuses it.
 * @param {string} title
 * @param {(text: string) => Promise<unknown>} take
 */
export function askForList(title, take) {
  const field = Object.assign(html("textarea", ""), { ariaLabel: "The list", rows: 14, spellcheck: false });
  field.placeholder = "4 Lightning Bolt\n20 Mountain\n\nSideboard\n2 Shatter";
  const complaint = Object.assign(html("p", "fault"), { role: "alert" });
  const read = () =>
    take(field.value).then(closeDialog, (/** @type {Error} */ error) => (complaint.textContent = error.message));
  const hint = html("p", "hint", ["From Arena, Moxfield, Archidekt, Magic Online, Forge or any like them."]);
  const controls = html("div", "controls", [button("primary", ["Read the list"], read)]);
  showDialog(title, [html("div", "pasting", [hint, field, complaint, controls])]);
  field.focus();
}

/**
 * Has the browser save a list.
 * @param {string} name
 * @param {string} list
 */
export function download(name, list) {
  const href = URL.createObjectURL(new Blob([list], { type: "text/plain" }));
  Object.assign(html("a", ""), { href, download: `${name.trim() || "deck"}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
