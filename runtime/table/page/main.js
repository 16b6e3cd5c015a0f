// Keeps the page in step with the server, which holds the game.

import { api } from "./api.js";
import { drawArrows } from "./arrows.js";
import { drawBattlefield } from "./battlefield.js";
import { Choosing } from "./choosing.js";
import { button, part } from "./dom.js";
import { openLobby, refreshLobby } from "./lobby.js";
import { closeDialog, isOverlayOpen, showMenu, toast } from "./overlay.js";
import { drawHands, drawLog, drawPlayers, drawPreview, drawStack, drawSteps } from "./panels.js";
import { drawPrompt } from "./prompt.js";

/** @import { Action, Preferences, Snapshot, Table } from "./api.js" */

/** How long each thing that happens stays in view, in milliseconds; a spell of the bot's stays longer. */
const [PAUSE, SPELL_PAUSE] = [380, 1200];
const CARD_FILE_POLL = 2500;

/** @type {Table | null} */
let table = null;
/** @type {Choosing | null} */
let choosing = null;
let pauseTimer = 0;
/** Requests go one at a time, in order. */
let queue = Promise.resolve();
let pending = 0;

const isQuick = () => localStorage.getItem("quick") === "true";

/** @param {() => Promise<Table>} request */
function update(request) {
  clearTimeout(pauseTimer);
  pending += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(request)
    .then(show, async (error) => {
      toast(error);
      // An illegal declaration stays on the table to be mended; a page that is out of date catches up.
      const latest = await api.table();
      if (latest.revision !== table?.revision) show(latest);
    })
    .catch(toast)
    .finally(() => {
      pending -= 1;
      document.body.ariaBusy = String(pending > 0);
    });
}

/** @param {Action} action */
function send(action) {
  // A second click must not answer a question that the person has not yet seen.
  const interrupts = (action === "undo" || action === "concede") && !table?.game?.prompt;
  if (pending === 0 || interrupts) update(() => api.act(table?.revision ?? 0, action));
}

/** @param {Preferences} preferences */
function prefer(preferences) {
  update(() => api.prefer(preferences));
}

/** @param {Table} next */
function show(next) {
  const [before, game] = [table?.game ?? null, next.game];
  const hasMoved = next.revision !== table?.revision;
  table = next;
  clearTimeout(pauseTimer);
  if (!game) return newGame();
  if (hasMoved || !choosing) {
    choosing = new Choosing(game, next.pictures, send, draw);
    drawLog(game);
    const top = game.view.stack.at(-1);
    if (top) drawPreview(top, choosing);
    if (game.notice) toast(game.notice);
  }
  draw(game.view.turn > 0 ? before : null);
  document.body.dataset.revision = String(next.revision);
  if (!game.prompt && !game.result) {
    const top = game.view.stack.at(-1);
    const pause = isQuick() ? 0 : top?.controller === "B" && top.source === null ? SPELL_PAUSE : PAUSE;
    pauseTimer = setTimeout(() => update(() => api.act(next.revision, "continue")), pause);
  }
}

/** @param {Snapshot | null} before What was shown last, if the difference should stand out. */
function draw(before = null) {
  if (!choosing || !table) return;
  const focused = document.activeElement?.matches(":focus-visible") && document.activeElement.getAttribute("data-id");
  const afterwards = [button("", ["Save the replay"], () => save("replay")), button("primary", ["New game"], newGame)];
  drawPlayers(choosing, before);
  drawHands(choosing);
  drawStack(choosing);
  drawSteps(choosing.game, table.preferences, prefer);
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

function newGame() {
  openLobby((started) => update(async () => started)).catch(toast);
}

/** @param {"replay" | "position"} what */
function save(what) {
  api.save(what).then(({ path }) => toast(`Saved as ${path}`), toast);
}

function openMenu() {
  if (!table) return;
  const { preferences, game } = table;
  const toggle = (/** @type {string} */ label, /** @type {"full_control" | "choose_payments"} */ key) => ({
    label,
    isOn: preferences[key],
    run: () => prefer({ ...preferences, [key]: !preferences[key] }),
  });
  const inGame = [
    { label: "Save the game as a replay", run: () => save("replay") },
    { label: "Save the position as a scenario", run: () => save("position") },
    { label: "Concede", run: () => send("concede") },
  ];
  showMenu(part("open-menu"), [
    { label: "New game", run: newGame },
    ...(game ? inGame : []),
    toggle("Stop at every priority", "full_control"),
    toggle("Choose how to pay mana", "choose_payments"),
    { label: "Play without pauses", isOn: isQuick(), run: () => localStorage.setItem("quick", String(!isQuick())) },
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

part("undo").addEventListener("click", () => send("undo"));
part("open-menu").addEventListener("click", openMenu);
addEventListener("resize", () => draw());
// A server that has gone is reported on the next click, not at every poll.
const pollCardFiles = () => document.hidden || refreshLobby().catch(() => {});
setInterval(pollCardFiles, CARD_FILE_POLL);
pollCardFiles();
update(api.table);
