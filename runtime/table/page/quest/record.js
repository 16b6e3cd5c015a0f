// What a quest has come to: its games, its collection, and the cards that the set now lacks.

import { html } from "../dom.js";
import { keyed, missingCount, several, tally } from "./quest.js";

/**
 * @import { Missing, Played, Standing } from "./quest.js"
 *
 * @typedef {object} Record
 * @property {Played[]} games The latest first.
 * @property {number} cards
 * @property {number} collected
 * @property {number} set_size
 * @property {Played | null} strongest
 * @property {Missing[]} missing
 */

const ENDINGS = { won: "Won", lost: "Lost", drawn: "Drawn" };

/**
 * @param {Record} record
 * @param {Standing} standing
 * @param {string} file
 */
export function record({ games, cards, collected, set_size, strongest, missing }, standing, file) {
  const played = standing.wins + standing.losses + standing.draws;
  const figures = [
    figure("Rank", standing.rank.name, `${standing.renown} renown`),
    figure("Games", String(played), tally(standing)),
    figure("Best win", strongest ? `Level ${strongest.level}` : "None yet", strongest?.opponent ?? ""),
    figure("Collection", several(cards, "card"), `${collected} of the set's ${set_size}`),
  ];
  const rows = games.map(({ opponent, level, ending, turns, credits, renown }, index) => {
    const cells = [played - index, ENDINGS[ending], opponent, level, turns, signed(credits), signed(renown)];
    return html(
      "tr",
      ending,
      cells.map((cell) => html("td", "", [String(cell)])),
    );
  });
  const headings = ["Game", "Result", "Opponent", "Level", "Turns", "Credits", "Renown"].map((it) =>
    html("th", "", [it]),
  );
  return html("div", "record", [
    keyed("figures", html("div", "totals", figures)),
    missing.length > 0 && lacking(missing),
    rows.length > 0 && html("table", "", [html("thead", "", [html("tr", "", headings)]), html("tbody", "", rows)]),
    html("p", "hint", [`This quest is saved after every step, as ${file}.`]),
  ]);
}

const signed = (/** @type {number} */ number) => (number > 0 ? `+${number}` : number < 0 ? `−${-number}` : "");

/**
 * @param {string} label
 * @param {string} value
 * @param {string} remark
 */
const figure = (label, value, remark) =>
  html("div", "", [html("span", "hint", [label]), html("strong", "", [value]), html("span", "hint", [remark])]);

/** @param {Missing[]} missing */
function lacking(missing) {
  const items = missing.map(([name, copies, isUnfinished]) =>
    html("li", "", [`${copies} ${name}`, html("span", "hint", [isUnfinished ? " (unfinished)" : " (not in the set)"])]),
  );
  const words = `${missingCount(missing)} They stay yours, and come back when the set has them again.`;
  return html("section", "lacking", [
    html("h3", "", ["Missing cards"]),
    html("p", "hint", [words]),
    html("ul", "", items),
  ]);
}
