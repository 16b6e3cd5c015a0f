// What the server tells of a draft or a sealed event, and what can be asked of it. The types mirror src/tournament.

import { request } from "../connection.js";

/**
 * @import { WorkingDeck } from "../builder/builder.js"
 * @import { CardInfo } from "../builder/cards.js"
 *
 * @typedef {{format: "draft" | "sealed", seats: number, rounds: number, best_of: number, bot: string}} Plan
 *
 * @typedef {object} Draft
 * @property {number} round
 * @property {number} pick
 * @property {boolean} passes_left
 * @property {number[]} waiting How many packs each seat has before it.
 * @property {CardInfo[]} pack
 * @property {CardInfo[]} picks
 * @property {string | null} suggestion
 *
 * @typedef {object} Match
 * @property {number[]} seats A bye has one.
 * @property {[number, number]} wins
 * @property {number} games
 * @property {boolean} is_over
 * @property {boolean} is_playing
 * @property {number[]} awaited
 * @property {number | null} chooser
 *
 * @typedef {object} Standing
 * @property {number} seat
 * @property {number} place
 * @property {number} points
 * @property {number} wins
 * @property {number} losses
 * @property {number} draws
 * @property {number} games_won
 * @property {number} games_lost
 * @property {number | null} opponents In thousandths.
 *
 * @typedef {{name: string, is_person: boolean, is_away: boolean}} Entrant Who a seat was given to.
 * @typedef {{changed: string[], lost: string[]}} Edits
 *
 * @typedef {object} LimitedEvent
 * @property {number} id
 * @property {boolean} is_host
 * @property {Entrant[]} entrants
 * @property {boolean} has_game Whether the person has a game in progress to go back to.
 * @property {Edits | null} edits Only the host is told.
 * @property {string[]} updated The cards whose edits the host took last.
 * @property {Plan} plan
 * @property {string} name
 * @property {number | null} seat
 * @property {boolean[]} bots
 * @property {Draft | null} draft
 * @property {WorkingDeck | null} deck
 * @property {{round: number, table: number, game: number} | null} game
 * @property {Match[][]} rounds
 * @property {Standing[]} standings
 * @property {boolean} is_over
 * @property {string} cards_version
 */

/**
 * @param {LimitedEvent} event
 * @param {unknown} action
 */
export const act = (event, action) => request("limited/act", { event: event.id, action });

/** @param {LimitedEvent} event */
export const kindOf = ({ plan }) => (plan.format === "draft" ? "draft" : "sealed event");

/**
 * @param {LimitedEvent} event
 * @param {number} seat
 */
export function nameOf(event, seat) {
  const { name = "", is_person = false } = event.entrants[seat] ?? {};
  const own = seat === event.seat ? "You" : name;
  return is_person && event.bots[seat] ? `${own} (bot)` : own;
}

/**
 * `Friend 1`, or `Friend 1, Friend 2 and Bot 1`.
 * @param {string[]} names
 */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/**
 * Whether the person's deck has the 40 cards that it needs. The server keeps none that they do not own.
 * @param {LimitedEvent} event
 */
export const hasDeck = ({ deck }) => Object.values(deck?.main ?? {}).reduce((sum, count) => sum + count, 0) >= 40;
