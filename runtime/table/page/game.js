// The game screen. It draws the table that it is given, and knows the server only through its `Link`.

import { part } from "./dom.js";
import { visible } from "./focus.js";
import { drawArrows } from "./game/arrows.js";
import { Choosing } from "./game/choosing.js";
import { Declaration } from "./game/declaration.js";
import { listen } from "./game/input.js";
import { noteMove, numberChoices, placeFocus, showKeys } from "./game/keys.js";
import { drawPicks, drawPrompt } from "./game/prompt.js";
import { clearPreview, drawPreview } from "./game/reading.js";
import { countUnseen, drawSeats, shareRoom } from "./game/seats.js";
import { drawLog, drawStack } from "./game/side.js";
import { drawSteps } from "./game/steps.js";
import { drawHand } from "./game/zones.js";
import { changed } from "./guard.js";
import { closeMenu, confirm, showMenu, toast } from "./overlay.js";

/**
 * @import { Action, Preferences, Table, View } from "./api.js"
 * @typedef {import("./overlay.js").MenuItem} Command
 *
 * @typedef {object} Link
 * @property {(action: Action) => void} send
 * @property {(preferences: Preferences) => void} prefer
 * @property {() => Command[]} commands What the menu offers besides the game's own.
 * @property {() => Command[]} afterwards What is offered when the game is over. The last is the usual one.
 */

/** A screen reader is told this many of the log's new lines with a question. */
const LINES_TOLD = 8;

/** @type {Link} */
let link;
/** @type {Command[]} */
let offeredAfterwards = [];
/** @type {Choosing | null} */
let choosing = null;
/** @type {View | null} The table before the latest move, so that the difference can stand out. */
let earlier = null;
/** @type {string[]} The log since the latest question. */
let untold = [];

/** @param {Link} to */
export function connectGame(to) {
  link = to;
}

/** @param {Table} table */
export function showGame(table) {
  if (table.revision === choosing?.table.revision) showAgain(table, choosing);
  else showMove(table);
  document.body.dataset.revision = table.revision;
}

/**
 * Who is connected or waited for, the preferences, and what follows the game all change without a move.
 * @param {Table} table
 * @param {Choosing} current
 */
function showAgain(table, current) {
  current.table = table;
  const { prompt, result } = table.game;
  const before = offeredAfterwards;
  offeredAfterwards = afterwards(table);
  const isOtherOffer = offeredAfterwards.map((it) => it.label).join() !== before.map((it) => it.label).join();
  if (!prompt && (!result || isOtherOffer)) drawPrompt(current, offeredAfterwards);
  if (isOtherOffer) changed();
  draw();
}

const afterwards = (/** @type {Table} */ { game }) => (game.result ? link.afterwards() : []);

/** @param {Table} table */
function showMove(table) {
  const [before, { game }] = [choosing, table];
  const { view, prompt, result } = game;
  // Its items would answer the question before.
  if (before?.prompt) closeMenu();
  choosing = new Choosing(table, send, drawInPlace);
  if (table.occasion.game !== before?.table.occasion.game) clearPreview();
  if (!choosing.declaration) Declaration.forget();
  if (prompt && prompt.shape !== "priority") shareRoom();
  untold.push(...drawLog(game).map((line) => line.text));
  offeredAfterwards = afterwards(table);
  drawPrompt(choosing, offeredAfterwards);
  earlier = view.turn > 0 && view.viewer === before?.view.viewer ? before.view : null;
  draw();
  const shown = part("tray").hidden ? prompt?.cards[0] : undefined;
  const top = view.stack.at(-1)?.id;
  drawPreview(choosing, shown?.id ?? prompt?.source ?? (top !== before?.view.stack.at(-1)?.id ? top : undefined));
  if (game.notice && game.notice !== before?.game.notice) toast(game.notice);
  placeFocus(Boolean(prompt || result));
  if (!prompt && !result) return;
  for (const area of visible(part("game"), ".field, #hand, #stack")) {
    if (prompt?.shape !== "priority") area.querySelector(".subject, .lit")?.scrollIntoView({ block: "nearest" });
  }
  announce();
  changed();
}

function announce() {
  const question = [...part("question").childNodes].map((it) =>
    it instanceof Element ? it.ariaLabel : it.textContent,
  );
  part("announcer").textContent = [...untold.slice(-LINES_TOLD), question.join("")].join(" ");
  untold = [];
}

function draw() {
  if (!choosing) return;
  drawPicks(choosing);
  drawSteps(choosing.game, choosing.table.preferences, link.prefer);
  drawHand(choosing);
  drawStack(choosing);
  drawSeats(choosing, earlier);
  onScroll();
  numberChoices();
  part("undo").toggleAttribute("disabled", !choosing.game.can_undo && !choosing.declaration?.canUndo);
  if (earlier) markArrivals(earlier);
}

function onScroll() {
  countUnseen();
  if (choosing) drawArrows(choosing);
}

/** Draws the same state again, after a pick or with other room. */
function drawInPlace() {
  const places = () => visible(part("felt"), ".field button").map((it) => [it.dataset.id, it.offsetLeft, it.offsetTop]);
  const [before, question] = [places().join(), part("question").textContent];
  draw();
  if (choosing) drawPreview(choosing);
  placeFocus(false);
  if (part("question").textContent !== question) announce();
  if (places().join() !== before) changed();
}

/** @param {View} before */
function markArrivals({ battlefield, stack, players }) {
  const old = new Set([...battlefield, ...stack, ...players.flatMap((it) => it.hand)].map((it) => String(it.id)));
  for (const element of visible(document, ":is(.field, #stack, .held:not(.afar)) .object")) {
    element.classList.toggle("arrived", !old.has(element.dataset.id ?? ""));
  }
}

/** @param {Action} action */
function send(action) {
  noteMove();
  link.send(action);
}

function undo() {
  if (choosing?.declaration?.canUndo) choosing.declare((it) => it.undo());
  else send("undo");
}

async function concede() {
  if (await confirm("Concede the game?", "You lose at once.", "Concede")) send("concede");
}

function openMenu() {
  if (!choosing) return;
  const { preferences, game } = choosing.table;
  /** @type {(label: string, key: "full_control" | "choose_payments" | "stop_for_everyone") => Command} */
  const toggle = (label, key) => ({
    label,
    isOn: preferences[key],
    run: () => link.prefer({ ...preferences, [key]: !preferences[key] }),
  });
  showMenu(part("open-menu"), [
    ...link.commands(),
    toggle("Stop at every priority", "full_control"),
    ...(game.view.players.length > 2 ? [toggle("Stop in every opponent's turn", "stop_for_everyone")] : []),
    toggle("Choose how to pay mana", "choose_payments"),
    ...(!game.result ? [{ label: "Concede", run: concede }] : []),
  ]);
}

listen(() => (part("game").checkVisibility() ? choosing : null));
part("undo").addEventListener("click", undo);
part("open-keys").addEventListener("click", showKeys);
part("open-menu").addEventListener("click", openMenu);
part("game").addEventListener("scroll", onScroll, true);
new ResizeObserver(() => draw()).observe(part("felt"));
document.fonts.addEventListener("loadingdone", () => draw());
