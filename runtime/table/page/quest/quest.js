// What the server tells of a quest, and the small parts that its pages share. The types mirror src/quest/view.rs.

import { request } from "../connection.js";
import { button, html } from "../dom.js";
import { currentState } from "../screens.js";

/**
 * @import { CardInfo } from "../builder/cards.js"
 * @import { Child } from "../dom.js"
 *
 * @typedef {"duels" | "deck" | "buy" | "sell" | "record"} Page
 *
 * @typedef {object} Played
 * @property {string} opponent
 * @property {number} level
 * @property {"won" | "lost" | "drawn"} ending
 * @property {number} turns
 * @property {number} credits
 * @property {number} renown
 * @property {number} boosters Those that came with a new rank.
 *
 * @typedef {object} Standing
 * @property {string} set
 * @property {number} steps
 * @property {number} credits
 * @property {number} renown
 * @property {{index: number, name: string}} rank
 * @property {number} unopened
 * @property {number} wins
 * @property {number} losses
 * @property {number} draws
 * @property {string | null} opponent That of the game in progress.
 * @property {Played | null} latest
 *
 * @typedef {{file: string | null, standing: Standing | null, game: number | null, fault: string | null, studies: number}} QuestState
 * @typedef {[name: string, copies: number, isUnfinished: boolean]} Missing
 * @typedef {{card: CardInfo, is_new: boolean}} Opened
 *
 * @typedef {object} Doings What a page can ask of the screen.
 * @property {(page: Page) => void} go
 * @property {(step: unknown) => void} take Takes a `Step` of src/quest, and shows any cards that it opened.
 * @property {(opponent: string) => void} challenge
 */

/** @param {unknown} body A `Request` of src/server/quest.rs. */
export const ask = (body) => request("quest", body);

export const standingNow = () => currentState()?.quest?.standing ?? null;

/**
 * @param {number} count
 * @param {string} one
 */
export const several = (count, one, more = `${one}s`) => `${count} ${count === 1 ? one : more}`;

/** @param {Standing} standing */
export const tally = ({ wins, losses, draws }) =>
  [several(wins, "win"), several(losses, "loss", "losses"), draws > 0 && several(draws, "draw")]
    .filter(Boolean)
    .join(", ");

/** @param {number} amount */
export const credits = (amount) =>
  html("span", "credits", [html("i", "coin"), String(amount), html("span", "unseen", [" credits"])]);

/**
 * A button that may not be open.
 * @param {string} className
 * @param {Child[]} label
 * @param {(() => void) | false} run
 */
export const offer = (className, label, run) =>
  Object.assign(button(className, label, run || (() => {})), { disabled: !run });

/**
 * @param {string} key
 * @param {HTMLElement} element
 */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/**
 * A line of news, with what can be done about it.
 * @param {string} kind
 * @param {Child[]} words
 * @param {Child} action
 */
export const notice = (kind, words, action = null) =>
  keyed(kind, html("div", `news ${kind}`, [html("p", "", words), action]));

/**
 * Cards in a grid, which has two rows if they are few enough to be seen at once.
 * @param {Child[]} cards
 * @param {boolean} isWhole
 */
export function grid(cards, isWhole) {
  const element = html("div", isWhole ? "pictures whole" : "pictures", cards);
  element.style.setProperty("--across", String(Math.ceil(cards.length / (cards.length > 5 ? 2 : 1))));
  return html("div", "cards", [element]);
}

/** @param {Missing[]} missing */
export const missingCount = (missing) =>
  `${several(
    missing.reduce((sum, [, copies]) => sum + copies, 0),
    "card",
  )} of yours cannot be played for now.`;
