// The game screen. It draws the table that it is given, and knows the server only through its `Link`.

import { drawArrows } from "./arrows.js";
import { drawBattlefield } from "./battlefield.js";
import { Choosing } from "./choosing.js";
import { button, part } from "./dom.js";
import { changed } from "./guard.js";
import { closeDialog, isOverlayOpen, showMenu, toast } from "./overlay.js";
import { drawHands, drawLog, drawPlayers, drawPreview, drawStack, drawSteps } from "./panels.js";
import { drawPrompt } from "./prompt.js";

/**
 * @import { Action, Preferences, Snapshot, Table } from "./api.js"
 * @typedef {{label: string, run: () => void, isOn?: boolean}} Command
 *
 * @typedef {object} Link
 * @property {(action: Action) => void} send
 * @property {(preferences: Preferences) => void} prefer
 * @property {() => Command[]} commands What the menu offers besides the game's own.
 * @property {() => Command[]} afterwards What is offered when the game is over. The last is the usual one.
 */

/** @type {Link} */
let link;
/** @type {Table | null} */
let table = null;
/** @type {Choosing | null} */
let choosing = null;

/** @param {Link} to */
export function connectGame(to) {
  link = to;
}

/**
 * Picks in progress are kept for as long as the revision is the same.
 * @param {Table} next
 */
export function showGame(next) {
  const [before, game] = [table?.game ?? null, next.game];
  const hasMoved = next.revision !== table?.revision;
  table = next;
  if (!game) return;
  if (hasMoved || !choosing) {
    choosing = new Choosing(game, next.pictures, link.send, draw);
    drawLog(game);
    if (game.prompt || game.result) changed();
    const top = game.view.stack.at(-1);
    if (top) drawPreview(top, choosing);
    if (game.notice) toast(game.notice);
  }
  draw(game.view.turn > 0 ? before : null);
  document.body.dataset.revision = String(next.revision);
}

/** @param {Snapshot | null} before What was shown last, if the difference should stand out. */
function draw(before = null) {
  if (!choosing || !table) return;
  const focused = document.activeElement?.matches(":focus-visible") && document.activeElement.getAttribute("data-id");
  const afterwards = link
    .afterwards()
    .map(({ label, run }, index, all) => button(index === all.length - 1 ? "primary" : "", [label], run));
  drawPlayers(choosing, before);
  drawHands(choosing);
  drawStack(choosing);
  drawSteps(choosing.game, table.preferences, link.prefer);
  drawPrompt(choosing, afterwards);
  drawBattlefield(choosing);
  drawArrows(choosing);
  part("undo").toggleAttribute("disabled", !choosing.game.can_undo);
  if (focused) document.querySelector(`button[data-id="${focused}"]`)?.closest("button")?.focus();
  if (before) markArrivals(before);
}

/** @param {Snapshot} before */
function markArrivals({ view }) {
  const old = new Set([...view.battlefield, ...view.stack, ...view.players[0].hand].map((object) => String(object.id)));
  for (const element of document.querySelectorAll(":is(.field, #stack, #hand) .object")) {
    element.classList.toggle("arrived", !old.has(element.getAttribute("data-id") ?? ""));
  }
}

function openMenu() {
  if (!table) return;
  const { preferences, game } = table;
  const toggle = (/** @type {string} */ label, /** @type {"full_control" | "choose_payments"} */ key) => ({
    label,
    isOn: preferences[key],
    run: () => link.prefer({ ...preferences, [key]: !preferences[key] }),
  });
  showMenu(part("open-menu"), [
    ...link.commands(),
    toggle("Stop at every priority", "full_control"),
    toggle("Choose how to pay mana", "choose_payments"),
    ...(game ? [{ label: "Concede", run: () => link.send("concede") }] : []),
  ]);
}

/** @param {Event} event */
function objectUnder({ target }) {
  const element = target instanceof Element ? target.closest("[data-id]") : null;
  return element instanceof HTMLElement ? { element, id: Number(element.dataset.id) } : null;
}

document.addEventListener("click", (event) => {
  const under = objectUnder(event);
  if (!under || !choosing) return;
  if (under.element.matches("dialog *")) {
    if (!under.element.matches(".lit")) return;
    closeDialog();
  }
  choosing.click(under.id, under.element, event.shiftKey);
});

for (const kind of ["pointerover", "focusin"]) {
  document.addEventListener(kind, (event) => {
    const object = choosing?.objects.get(objectUnder(event)?.id ?? 0);
    if (object && choosing) drawPreview(object, choosing);
  });
}

document.addEventListener("keydown", (event) => {
  if (isOverlayOpen() || event.repeat || event.target instanceof HTMLInputElement) return;
  const selector = { " ": "#prompt .primary", z: "#undo", Escape: "#prompt .cancel" }[event.key];
  const control = selector && document.querySelector(selector);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  // Space would otherwise also press whichever button was clicked last.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  control.click();
});

part("undo").addEventListener("click", () => link.send("undo"));
part("open-menu").addEventListener("click", openMenu);
addEventListener("resize", () => draw());
