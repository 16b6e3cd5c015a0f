// Playing by keyboard. A control names its own key, so a key does just what a click on it would.

import { html, part } from "../dom.js";
import { followArrow, visible } from "../focus.js";
import { isKeyboard, isTouch, isTyping } from "../guard.js";
import { isOverlayOpen, showDialog } from "../overlay.js";

/** @type {[keys: string[], meaning: string][]} */
const KEYS = [
  [["Space", "Enter"], "Press what has the focus. Each new question puts it on the gold button."],
  [["1", "9"], "Take the card, player or option that shows that number."],
  [["Tab"], "Go to the next choice."],
  [["←", "↑", "↓", "→"], "Go to any card, player, zone or step."],
  [["R"], "Read the card or player that has the focus."],
  [["P"], "Press the gold button: pass, or confirm."],
  [["0"], "Attack with all."],
  [["A", "H"], "Attack the player in that seat."],
  [["Shift"], "With a number, Enter or a click: pick a whole pile, or block one more attacker."],
  [["E"], "End the turn."],
  [["S"], "Skip to your own turn, among several opponents."],
  [["T"], "Look at the table behind a question."],
  [["Z"], "Undo."],
  [["Esc"], "Cancel a spell, or close a menu."],
  [["M"], "Open the menu."],
  [["?"], "Show this list."],
];

/** Whether the person has moved the focus themselves since their latest move. */
let isBrowsing = false;

export function showKeys() {
  const rows = KEYS.flatMap(([keys, meaning]) => {
    const caps = keys.map((key) => html("kbd", "", [key]));
    const isRange = keys.length === 2 && keys.every((key) => key.length === 1);
    return [html("dt", "", isRange ? [caps[0], "to", caps[1]] : caps), html("dd", "", [meaning])];
  });
  showDialog("Keys", [html("dl", "keys", rows)]);
}

/**
 * @template {HTMLElement} T
 * @param {T} control
 * @param {string} key None keeps it from being given a number.
 */
export function keyed(control, key) {
  control.ariaKeyShortcuts = key;
  return control;
}

/** Gives the first nine choices a digit each, the nearest to hand first. */
export function numberChoices() {
  for (const it of document.querySelectorAll("[data-numbered]")) {
    it.removeAttribute("data-numbered");
    it.removeAttribute("aria-keyshortcuts");
  }
  const choices = visible(part("game"), ":is(.lit, .option):not([aria-keyshortcuts])");
  if (part("prompt").dataset.shape === "number") return;
  // A blocker's possible attackers come first, so that they have numbers however many the blockers are.
  const attackers = choices.filter((it) => it.matches(".wanted:not(.life)"));
  const others = choices.filter((it) => !it.matches(".wanted"));
  const own = others.slice(0, Math.max(9 - attackers.length, 0));
  [...own, ...attackers]
    .slice(0, 9)
    .forEach((it, index) => keyed(it, String(index + 1)).toggleAttribute("data-numbered"));
}

export function noteMove() {
  isBrowsing = false;
}

/**
 * Puts the focus where the next key is likely wanted, unless the person has a use for where it is.
 * @param {boolean} isNewQuestion
 */
export function placeFocus(isNewQuestion) {
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body || !focused.checkVisibility();
  if (isOverlayOpen() || !(isLost || part("game").contains(focused))) return;
  if (!isLost && focused instanceof HTMLInputElement) return;
  if (!isLost && isKeyboard() && focused !== part("question")) {
    const isStillChoosing = focused.matches(".lit") && part("prompt").dataset.shape === "choice";
    if (!isNewQuestion || isBrowsing || isStillChoosing || focused.closest("#side header")) return;
  }
  // A field would bring up a tablet's keyboard over the question.
  const [start] = visible(part("felt"), isTouch() ? ".primary" : "input, .primary");
  (start ?? part("question")).focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (isOverlayOpen() || (isTyping(event) && event.key !== "Escape")) return;
  // There they scroll.
  if (event.target === part("history") && /^( |Enter|Arrow.*)$/.test(event.key)) return;
  if (/^(Tab|Arrow)/.test(event.key)) {
    isBrowsing = true;
    const isCovered = visible(document, "#tray").length > 0;
    return followArrow(event, part("game"), isCovered ? ":is(#tray, #prompt, #hand) button:enabled" : undefined);
  }
  const isPress = [" ", "Enter"].includes(event.key);
  if (isPress && event.target instanceof Element && event.target.closest("button, input, a")) return;
  // The digit's place on the keyboard, since Shift changes what it types.
  const key = isPress ? "P" : (/^Digit(\d)$/.exec(event.code)?.[1] ?? event.key);
  const control = visible(part("game"), "[aria-keyshortcuts]:enabled").find(
    (it) => it.ariaKeyShortcuts?.toLowerCase() === key.toLowerCase(),
  );
  if (!control) return;
  event.preventDefault();
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, shiftKey: event.shiftKey }));
}
