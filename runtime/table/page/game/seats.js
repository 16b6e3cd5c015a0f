// The players: each has a plate with their life and zones, their badges, and a field for their permanents.

import { button, fill, html, part, patch } from "../dom.js";
import { symbol } from "../symbols.js";
import { drawField, tileCount } from "./battlefield.js";
import { readingButton } from "./card.js";
import { badge, playerNotes } from "./notes.js";
import {
  capitalized,
  colored,
  describeSeat,
  nextPlayer,
  opponentsOf,
  playerName,
  playerView,
  seatLetter,
  seatOf,
} from "./players.js";
import { zoneButton, zonesOf } from "./zones.js";

/**
 * @import { Player, PlayerView, View } from "../api.js"
 * @import { Choosing } from "./choosing.js"
 */

/** The narrowest that an opponent's seat may be, in pixels, before they take another row. */
const SEAT_WIDTH = 240;

/** @type {Player | null} The opponent who has been given the room of all. */
let enlarged = null;

/** Shows every opponent's permanents again. */
export function shareRoom() {
  enlarged = null;
}

/**
 * @param {Choosing} choosing
 * @param {View | null} before What was shown last, if the difference should stand out.
 */
export function drawSeats(choosing, before) {
  const { view } = choosing;
  const opponents = opponentsOf(view);
  const area = part("opponents");
  const order = opponents.map((it) => it.player).join("");
  if (area.dataset.order !== order) {
    area.dataset.order = order;
    fill(
      area,
      opponents.map(() => emptySeat(opponents.length === 1)),
    );
    shareRoom();
  }
  const seats = [playerView(view, view.viewer), ...opponents].map((player, index) => {
    const element = /** @type {HTMLElement} */ (index === 0 ? part("you") : area.children[index - 1]);
    const toggle = () => {
      enlarged = enlarged === player.player ? null : player.player;
      choosing.redraw();
    };
    return { player, element, enlarge: index > 0 && opponents.length > 1 && !player.has_lost ? toggle : null };
  });
  const within = (/** @type {HTMLElement} */ seat, /** @type {string} */ name) =>
    /** @type {HTMLElement} */ (seat.querySelector(`.${name}`));

  for (const { player, element, enlarge } of seats) {
    colored(element, player.player).ariaLabel = capitalized(playerName(choosing.game, player.player));
    element.classList.toggle("active", view.active === player.player && view.turn > 0);
    const hasLeft = player.has_lost && opponents.length > 1;
    element.classList.toggle("left", hasLeft);
    element.classList.toggle("enlarged", enlarged === player.player);
    const zones = zonesOf(player, choosing).map((zone) => zoneButton(zone, choosing));
    const plate = [life(player, choosing, before), nameplate(player, choosing, enlarge), html("div", "zones", zones)];
    patch(within(element, "plate"), plate);
    patch(within(element, "holdings"), hasLeft ? [] : holdings(player, choosing));
  }
  divideRoom(opponents, choosing);
  for (const { element } of seats) shorten(within(element, "holdings"));
  for (const { player, element, enlarge } of seats) {
    drawField(within(element, "field"), player.player, choosing, enlarged === player.player ? null : enlarge);
  }
}

/**
 * Shortens badges that would take more than a line.
 * @param {HTMLElement} badges
 */
function shorten(badges) {
  badges.classList.remove("short-notes");
  const tops = [...badges.children].map((it) => it.getBoundingClientRect().top);
  badges.classList.toggle("short-notes", new Set(tops).size > 1 || badges.scrollWidth > badges.clientWidth);
}

/** Says how many cards are scrolled out of view in each field and in the hand, since a scroll bar may not show. */
export function countUnseen() {
  for (const area of part("felt").querySelectorAll(".field, #hand")) {
    const { top, right, bottom, left } = area.getBoundingClientRect();
    const unseen = [...area.querySelectorAll("button")].filter((it) => {
      const box = it.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      return x < left || x > right || y < top || y > bottom;
    });
    area.parentElement?.setAttribute("data-unseen", unseen.length > 0 ? `${unseen.length} more` : "");
  }
}

/** @param {boolean} isOnly */
function emptySeat(isOnly) {
  const field = html("div", "field");
  const seat = html("section", "seat", [html("div", "plate"), html("div", "holdings"), field]);
  if (isOnly) [seat.id, field.id] = ["opponent", "opponent-field"];
  return seat;
}

/**
 * Gives more of the table to those who have more on it, in steps so large that it seldom shifts.
 * @param {PlayerView[]} opponents
 * @param {Choosing} choosing
 */
function divideRoom(opponents, choosing) {
  const { view } = choosing;
  const area = part("opponents");
  const isWatching = opponents.length > 1 && playerView(view, view.viewer).has_lost;
  const load = (/** @type {Player} */ player) => Math.min(Math.floor(tileCount(player, choosing) / 12), 4);
  const rows = Math.ceil(opponents.length / Math.max(Math.floor(area.clientWidth / SEAT_WIDTH), 2));
  const columns = enlarged ? Math.min(opponents.length - 1, 7) : Math.ceil(opponents.length / rows);
  const widths = opponents.map((it) => `minmax(0, ${it.has_lost ? 0.5 : 1 + 0.25 * load(it.player)}fr)`);
  area.style.gridTemplateColumns = rows === 1 && !enlarged ? widths.join(" ") : `repeat(${columns}, minmax(0, 1fr))`;
  area.classList.toggle("several", opponents.length > 1);
  area.classList.toggle("many", rows > 1 && !enlarged);
  const most = Math.max(...opponents.map((it) => load(it.player)));
  const theirs = opponents.length === 1 ? 1.2 + 0.15 * most : (rows > 1 ? 3.4 : 1.55) + 0.15 * most;
  part("felt").style.setProperty("--theirs", `${theirs}fr`);
  part("felt").style.setProperty("--yours", `${isWatching ? 0 : 1 + 0.15 * load(view.viewer)}fr`);
}

/**
 * @param {PlayerView} player
 * @param {Choosing} choosing
 * @param {View | null} before
 */
function life(player, choosing, before) {
  const change = player.life - (before?.players.find((it) => it.id === player.id)?.life ?? player.life);
  const drift = html("span", change > 0 ? "change gain" : "change");
  drift.dataset.amount = `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
  drift.dataset.key = String(player.life);
  const marks = choosing.marks(player.id);
  const element = html("button", ["life", ...marks].join(" "), [String(player.life), change !== 0 && drift]);
  element.dataset.key = element.dataset.id = element.dataset.ids = String(player.id);
  element.ariaLabel = `${capitalized(choosing.nameOf(player.id))}: ${player.life} life`;
  element.tabIndex = marks.includes("lit") ? 0 : -1;
  return element;
}

/**
 * @param {PlayerView} player
 * @param {Choosing} choosing
 * @param {(() => void) | null} enlarge
 */
function nameplate(player, choosing, enlarge) {
  const { view } = choosing;
  // Those with no name are called by their letter already.
  const isLettered = player.player === view.viewer || seatOf(choosing.game, player.player).name !== "";
  const name = html("b", "", [
    view.players.length > 2 && isLettered && seatLetter(player.player),
    capitalized(playerName(choosing.game, player.player)),
  ]);
  const lines = [name, status(player, choosing)];
  if (!enlarge) return html("div", "who", lines);
  const element = Object.assign(button("who", lines, enlarge), { tabIndex: -1 });
  element.ariaExpanded = String(enlarged === player.player);
  element.title = enlarged === player.player ? "Show every opponent's permanents" : "Show these permanents larger";
  return element;
}

/**
 * The line under a player's name: what matters most about them now.
 * @param {PlayerView} player
 * @param {Choosing} choosing
 */
function status(player, choosing) {
  const { game, view } = choosing;
  const line = (/** @type {string} */ kind, /** @type {string} */ text) => html("span", `status ${kind}`, [text]);
  const attackers = choosing.attacks.filter(([, attacked]) => attacked === player.id);
  const power = attackers.reduce((sum, [it]) => sum + Math.max(choosing.objects.get(it)?.card?.size?.[0] ?? 0, 0), 0);
  const letter = (/** @type {string} */ type) => (type === "Blue" ? "U" : type.charAt(0));
  const mana = player.mana.map(([type, amount]) => html("span", "", [String(amount), symbol(letter(type))]));
  if (player.has_lost) return line("", "Out of the game");
  if (choosing.table.away.includes(player.player)) return line("alert", "Not connected");
  if (mana.length > 0) return html("span", "status mana", mana);
  if (attackers.length > 0) return line("alert", `${power} incoming`);
  if (game.waiting_for === player.player && !game.prompt && !game.result) return line("deciding", "Deciding");
  if (view.players.length > 2 && view.turn > 0) {
    if (view.active === player.player) return line("now", player.player === view.viewer ? "Your turn" : "Their turn");
    if (nextPlayer(view) === player.player) return line("", "Plays next");
  }
  return line("", describeSeat(game, player.player));
}

/**
 * @param {PlayerView} player
 * @param {Choosing} choosing
 */
function holdings(player, choosing) {
  return playerNotes(player, choosing).map((note) => {
    const drawing = Object.assign(badge({ short: note.text, ...note }), { title: note.text });
    return note.object ? readingButton(note.object, drawing) : drawing;
  });
}
