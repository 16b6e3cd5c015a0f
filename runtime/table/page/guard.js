// Keeps a press from answering a question that the person has not seen. It watches the whole document, so a screen
// only has to call `changed` when it draws something new.

import { html } from "./dom.js";

/** In milliseconds: the least time in which a person takes in something new, and the most between a double press's two. */
const [REACTION, DOUBLE_PRESS] = [250, 450];
/** A change that comes this soon after a press is its outcome, which the person is ready for. */
const EXPECTED = 1000;
/** They move the focus or the caret, and decide nothing. */
const NAVIGATION = /^(Tab|Arrow.*|Home|End|Page.*|Shift|Control|Alt|Meta)$/;

const root = document.documentElement;
/**
 * It takes the presses that come too soon. After a person's own click it lies only under the mouse, until that moves on,
 * so a click that is aimed at something else never waits. After a surprise, and for a finger, it covers the screen.
 */
const shield = Object.assign(html("div", ""), { id: "shield" });
let changedAt = -Infinity;
let settleTimer = 0;
/** @type {{x: number, y: number} | null} */
let pointer = null;
/** The latest press that counted. */
let latest = { key: "", at: -Infinity };
const press = { isDown: false, isVoid: false };

/** Whether the latest press was a finger's or a pen's, which cannot point at a thing without pressing it. */
export const isTouch = () => root.dataset.input === "touch";
export const isKeyboard = () => root.dataset.input === "keyboard";

/** Says that what a press would do has just changed. */
export function changed() {
  changedAt = performance.now();
  if (press.isDown) voidPress();
  shield.className = isTouch() || changedAt > latest.at + EXPECTED ? "everywhere" : "";
  shield.style.setProperty("--x", `${pointer?.x ?? 0}px`);
  shield.style.setProperty("--y", `${pointer?.y ?? 0}px`);
  // All that is outside a modal dialog is out of a pointer's reach.
  (document.querySelector("dialog:modal") ?? document.body).append(shield);
  root.toggleAttribute("data-settling", true);
  clearTimeout(settleTimer);
  settleTimer = setTimeout(settle, Math.max(REACTION, latest.at + DOUBLE_PRESS - changedAt));
}

/** Lets the press that is under way end without a click. */
export function voidPress() {
  press.isVoid = true;
}

function settle() {
  shield.remove();
  root.removeAttribute("data-settling");
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
export function isTyping({ target, key }) {
  const isField = target instanceof HTMLInputElement && !["radio", "checkbox"].includes(target.type);
  return target instanceof HTMLTextAreaElement || (isField && key !== "Enter");
}

/** @param {Event} event */
function isRepeatable({ target }) {
  return target instanceof Element && target.closest("[data-repeats], input, label, select, textarea") !== null;
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  root.dataset.input = event.pointerType === "mouse" ? "mouse" : "touch";
  pointer = { x: event.clientX, y: event.clientY };
  Object.assign(press, { isDown: true, isVoid: event.target === shield });
}

/** @param {PointerEvent} event */
function onPointerMove(event) {
  if (event.pointerType !== "mouse") return;
  pointer = { x: event.clientX, y: event.clientY };
  if (event.target !== shield) shield.remove();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted) return;
  const isVoid = press.isVoid || event.target === shield;
  press.isVoid = false;
  if (isVoid || (event.detail === 2 && !isRepeatable(event))) drop(event);
  else if (event.detail > 0) latest = { key: "pointer", at: event.timeStamp };
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const { key, timeStamp } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(key) || isTyping(event)) return;
  if (key !== "Shift") root.dataset.input = "keyboard";
  if (NAVIGATION.test(key)) return;
  if (event.repeat) return drop(event);
  const isDouble = key === latest.key && latest.at <= changedAt && timeStamp < latest.at + DOUBLE_PRESS;
  const isEarly = isDouble || (key !== "Escape" && timeStamp < changedAt + REACTION);
  Object.assign(press, { isDown: true, isVoid: isEarly });
  if (isEarly) drop(event);
  else latest = { key, at: timeStamp };
}

root.dataset.input = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
addEventListener("pointerdown", onPointerDown, true);
addEventListener("pointermove", onPointerMove, true);
addEventListener("click", onClick, true);
addEventListener("keydown", onKeyDown, true);
for (const end of ["pointerup", "pointercancel", "keyup"]) addEventListener(end, () => (press.isDown = false), true);
// The focus stays where it is.
shield.addEventListener("mousedown", (event) => event.preventDefault());
