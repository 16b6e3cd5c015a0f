// A deck's curve, and its colors.

import { button, html } from "../dom.js";
import { symbol } from "../symbols.js";
import { isCreature, isLand } from "./cards.js";
import { MANA_VALUES, manaValueOf } from "./columns.js";

/** @typedef {{card: import("./cards.js").CardInfo | undefined, count: number}[]} Counted */

/** @param {Counted} cards */
export const total = (cards) => cards.reduce((sum, { count }) => sum + count, 0);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * How many spells there are of each mana value, with the creatures told apart.
 * @param {Counted} cards
 */
export function curve(cards) {
  const spells = cards.filter(({ card }) => card && !isLand(card));
  const creaturesIn = (/** @type {Counted} */ some) => total(some.filter(({ card }) => isCreature(card)));
  const rungs = MANA_VALUES.map((value) => spells.filter(({ card }) => card && manaValueOf(card) === value));
  const tallest = Math.max(4, ...rungs.map(total));
  const bars = rungs.map((rung, index) => {
    const [all, creatures] = [total(rung), creaturesIn(rung)];
    const bar = html("div", "level");
    bar.style.setProperty("--all", String(all / tallest));
    bar.style.setProperty("--creatures", `${(100 * creatures) / Math.max(all, 1)}%`);
    const element = html("div", "rung", [html("b", "", [String(all || "")]), bar, MANA_VALUES[index]]);
    element.role = "img";
    element.ariaLabel = `Mana value ${MANA_VALUES[index]}: ${counted(all, "spell")}`;
    return element;
  });
  const [creatures, lands] = [creaturesIn(spells), total(cards.filter(({ card }) => isLand(card)))];
  const legend = [
    html("span", "of-creatures", [counted(creatures, "creature")]),
    html("span", "of-others", [counted(total(spells) - creatures, "other")]),
    html("span", "", [counted(lands, "land")]),
  ];
  return html("div", "curve", [html("div", "rungs", bars), html("p", "legend", legend)]);
}

/**
 * How many symbols of a type of mana some cards' costs have, and how many of the lands make it.
 * @param {Counted} cards
 * @param {string} letter
 */
function manaCounts(cards, letter) {
  const symbolsOf = (/** @type {Counted[0]} */ { card }) => card?.faces[0]?.mana_cost.split("}") ?? [];
  const all = cards.flatMap(symbolsOf);
  const isNeeded = (/** @type {string} */ color) => all.includes(`{${color}`);
  // A hybrid symbol asks nothing of this color if another that the deck needs can pay it.
  const asks = (/** @type {string} */ it) =>
    it.includes(letter) && (isNeeded(letter) || ![..."WUBRG"].some((other) => it.includes(other) && isNeeded(other)));
  return {
    symbols: cards.reduce((sum, it) => sum + it.count * symbolsOf(it).filter(asks).length, 0),
    lands: total(cards.filter(({ card }) => isLand(card) && card?.makes.includes(letter))),
  };
}

/**
 * A basic land's copies in a deck, beside what the deck needs of its mana.
 * @param {import("./cards.js").CardInfo} land
 * @param {number} count
 * @param {Counted} cards
 * @param {{fewer: () => void, more: () => void}} steps
 */
export function basicLand({ name, makes: [letter = "C"] }, count, cards, steps) {
  const { symbols, lands } = manaCounts(cards, letter);
  const fewer = Object.assign(button("", ["−"], steps.fewer), {
    ariaLabel: `One ${name} fewer`,
    disabled: count === 0,
  });
  const more = Object.assign(button("", ["+"], steps.more), { ariaLabel: `One ${name} more` });
  for (const step of [fewer, more]) step.toggleAttribute("data-repeats", true);
  const words = symbols + lands > 0 ? `${counted(symbols, "symbol")}, ${counted(lands, "land")}` : name;
  const need = html("span", symbols > 0 ? "need" : "need hint", [words]);
  return html("div", "basic", [symbol(letter), need, fewer, html("b", "", [String(count)]), more]);
}
