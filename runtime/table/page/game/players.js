// Who sits where, and what they are called.

import { html } from "../dom.js";

/** @import { Player, PlayerView, Snapshot, View } from "../api.js" */

/**
 * The others in turn order, from the one who follows the viewer.
 * @param {View} view
 */
export function opponentsOf({ players, viewer }) {
  const own = players.findIndex((it) => it.player === viewer);
  return [...players.slice(own + 1), ...players.slice(0, own)];
}

/**
 * @param {View} view
 * @param {Player} player
 */
export function playerView({ players }, player) {
  return /** @type {PlayerView} */ (players.find((it) => it.player === player));
}

/**
 * Whose turn comes next.
 * @param {View} view
 */
export function nextPlayer(view) {
  return view.extra_turns[0] ?? opponentsOf({ ...view, viewer: view.active }).find((it) => !it.has_lost)?.player;
}

/**
 * @param {Snapshot} game
 * @param {Player} player
 */
export function seatOf({ seats, view }, player) {
  return /** @type {Snapshot["seats"][number]} */ (seats[view.players.findIndex((it) => it.player === player)]);
}

/**
 * A seat's deck, and its bot if it has one.
 * @param {Snapshot} game
 * @param {Player} player
 */
export function describeSeat(game, player) {
  const { deck, bot } = seatOf(game, player);
  return [deck, bot && `${bot} bot`].filter(Boolean).join(" · ");
}

/**
 * As it stands in the middle of a sentence.
 * @param {Snapshot} game
 * @param {Player} player
 */
export function playerName(game, player) {
  if (player === game.view.viewer) return "you";
  return seatOf(game, player).name || (game.seats.length > 2 ? `player ${player}` : "your opponent");
}

/**
 * @param {Snapshot} game
 * @param {Player} player
 */
export function whose(game, player) {
  return player === game.view.viewer ? "your" : `${playerName(game, player)}'s`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Gives an element a player's color.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Player | undefined} player
 */
export function colored(element, player) {
  if (player) element.dataset.seat = player;
  return element;
}

/**
 * A seat's letter, in its color.
 * @param {Player} player
 */
export function seatLetter(player) {
  return colored(html("span", "letter", [player]), player);
}
