// The quest's first page: the ranks, the news, and the opponents to choose among.

import { cardButton } from "../builder/cards.js";
import { request } from "../connection.js";
import { button, html } from "../dom.js";
import { toast } from "../overlay.js";
import { currentState } from "../screens.js";
import { symbol } from "../symbols.js";
import { credits, keyed, missingCount, notice, offer, several } from "./quest.js";

/**
 * @import { CardInfo } from "../builder/cards.js"
 * @import { Doings, Missing, Played, Standing } from "./quest.js"
 *
 * @typedef {object} Opponent
 * @property {string} name
 * @property {number} level
 * @property {string} colors
 * @property {number} boosters
 * @property {number} life
 * @property {boolean} plans_ahead
 * @property {CardInfo} face
 * @property {number} credits
 * @property {number} renown
 *
 * @typedef {object} Duels
 * @property {Opponent[]} opponents
 * @property {string | null} fault Why there are none.
 * @property {string[]} problems Those of the deck.
 * @property {boolean} has_deck
 * @property {Missing[]} missing
 * @property {string} served_set
 * @property {boolean} is_studying The stronger opponents have yet to learn which cards are good.
 * @property {[name: string, renown: number][]} ranks
 * @property {number} levels
 * @property {number} stake
 */

/**
 * @param {Duels} view
 * @param {Standing} standing
 * @param {Doings} doings
 */
export function duels(view, standing, doings) {
  const canPlay = view.problems.length === 0;
  const opponents = view.opponents.map((it) =>
    challenger(it, view.levels, canPlay && (() => doings.challenge(it.name))),
  );
  const terms = view.is_studying
    ? "The stronger opponents are studying the set. In a few minutes they will have better decks."
    : `A loss costs ${view.stake} credits. After each game there are other opponents, and other cards in the shop.`;
  return html("div", "duels", [
    ladder(view, standing),
    html("div", "newsfeed", news(view, standing, doings)),
    opponents.length > 0 && keyed("opponents", html("div", "opponents", opponents)),
    opponents.length > 0 && html("p", "hint terms", [terms]),
  ]);
}

/**
 * @param {Duels} view
 * @param {Standing} standing
 */
function ladder({ ranks }, { rank, renown }) {
  const rungs = ranks.map(([name, least], index) => {
    const next = ranks[index + 1]?.[1] ?? least;
    const rung = html("li", index < rank.index ? "passed" : "", [html("i", ""), name]);
    const share =
      index === rank.index && next > least ? (renown - least) / (next - least) : Number(index <= rank.index);
    rung.style.setProperty("--filled", `${100 * share}%`);
    if (index === rank.index) rung.ariaCurrent = "step";
    return rung;
  });
  const next = ranks[rank.index + 1];
  const goal = next ? `${next[1] - renown} more renown to become ${next[0]}` : "There is no higher rank";
  const words = html("p", "", [html("strong", "", [rank.name]), html("span", "hint", [`${renown} renown · ${goal}`])]);
  return keyed(
    "ladder",
    html("div", "ladder", [words, Object.assign(html("ol", "", rungs), { ariaLabel: "The ranks" })]),
  );
}

/**
 * @param {Duels} view
 * @param {Standing} standing
 * @param {Doings} doings
 */
function news(
  { fault, problems, has_deck, missing, served_set },
  { opponent, latest, unopened, rank, set },
  { go, take },
) {
  if (opponent) {
    const back = button("primary", ["Back to the game"], () =>
      request("return", currentState()?.quest?.game).catch(toast),
    );
    return [notice("playing", [`Your game against ${opponent} is waiting for you.`], back)];
  }
  const toDeck = button("primary", [has_deck ? "Mend your deck" : "Build your deck"], () => go("deck"));
  const open = unopened > 0 && button("primary", ["Open a booster"], () => take({ open: 1 }));
  const prize = unopened > 0 && `You have ${several(unopened, "booster")} to open.`;
  return [
    (latest || prize) &&
      notice(latest?.ending ?? "won", [latest && result(latest, rank.name), latest && " ", prize], open),
    problems.length > 0 &&
      notice("deck", [has_deck ? problems[0] : "You need a deck of 40 cards before you can play."], toDeck),
    missing.length > 0 &&
      notice(
        "missing",
        [
          missingCount(missing),
          served_set !== set && ` This quest began with ${set}, and the table has ${served_set}.`,
        ],
        button("", ["See which"], () => go("record")),
      ),
    fault && notice("trouble", [fault]),
  ];
}

/**
 * @param {Played} played
 * @param {string} rank
 */
function result({ opponent, ending, credits: gain, renown, boosters }, rank) {
  if (ending === "drawn") return `You drew with ${opponent}.`;
  if (ending === "lost") return `You lost to ${opponent}${gain < 0 ? `, which cost ${several(-gain, "credit")}` : ""}.`;
  return `You beat ${opponent}, for ${gain} credits and ${renown} renown.${boosters > 0 ? ` Your rank is now ${rank}!` : ""}`;
}

/**
 * @param {Opponent} opponent
 * @param {number} levels
 * @param {(() => void) | false} challenge
 */
function challenger(
  { name, level, colors, boosters, life, plans_ahead, face, credits: prize, renown },
  levels,
  challenge,
) {
  const pips = Array.from({ length: levels }, (_, index) => html("i", index < level ? "on" : ""));
  const play = offer("primary", ["Play"], challenge);
  play.ariaLabel = `Play against ${name}`;
  const edges = [`Opened ${boosters} boosters`, plans_ahead && "plans ahead", life > 20 && `${life} life`];
  const words = [
    html("h3", "", [name]),
    html("p", "strength", [
      ...[...colors].map(symbol),
      html("span", "", [`Level ${level}`]),
      html("span", "pips", pips),
    ]),
    html("p", "hint", [edges.filter(Boolean).join(" · ")]),
    html("div", "stakes", [credits(prize), html("span", "", [`+${renown} renown`]), play]),
  ];
  const portrait = cardButton({ name: face.name, card: face, count: 1, actions: [] }, "picture");
  return keyed(name, html("article", "opponent", [html("div", "portrait", [portrait]), html("div", "about", words)]));
}
