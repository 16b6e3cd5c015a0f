// A booster in its wrapper, and the cards that came out of it.

import { cardButton } from "../builder/cards.js";
import { button, html } from "../dom.js";
import { grid, keyed, offer, several } from "./quest.js";

/** @import { Doings, Opened, Standing } from "./quest.js" */

const RARITIES = ["common", "uncommon", "rare", "mythic"];

/** @param {string} set */
export const wrapper = (set) => html("span", "wrapper", [html("b", "", [set]), html("small", "", ["Booster"])]);

/**
 * @param {Opened[]} cards None, before the first is opened.
 * @param {Standing} standing
 * @param {Doings} doings
 * @param {() => void} finish
 */
export function opening(cards, { set, unopened, steps, wins, losses, draws }, { take }, finish) {
  const all = unopened > 1 && button("", [`Open all ${unopened}`], () => take({ open: unopened }));
  if (cards.length === 0) {
    const pack = Object.assign(
      button("sealed", [wrapper(set)], () => take({ open: 1 })),
      { ariaLabel: "Open a booster" },
    );
    const words = html("p", "", [
      `You have ${several(unopened, "booster")}. Your deck will come from what is in them.`,
    ]);
    const controls = html("div", "controls", [all, offer("primary", ["Open the first"], () => take({ open: 1 }))]);
    return keyed("sealed", html("div", "unopened", [pack, words, controls]));
  }
  // One booster keeps its best for last. Many are too many to wait for.
  const rank = (/** @type {Opened} */ { card }) => RARITIES.indexOf(card.rarity ?? "common") >>> 0;
  const isMany = cards.length > 20;
  const shown = cards
    .toSorted((one, other) => (rank(one) - rank(other)) * (isMany ? -1 : 1))
    .map(({ card, is_new }, index) => {
      const isTelling = is_new && wins + losses + draws > 0;
      const element = cardButton(
        { name: card.name, card, count: 1, actions: [], note: isTelling ? "New" : "" },
        "picture",
      );
      element.style.setProperty("--turn", String(Math.min(index, 20)));
      return element;
    });
  const next = unopened > 0 && button("primary", [`Open the next (${unopened} left)`], () => take({ open: 1 }));
  return keyed(
    "opened",
    html("div", "opened", [
      keyed(String(steps), grid(shown, !isMany)),
      html("div", "controls", [all, next || button("primary", ["Done"], finish)]),
    ]),
  );
}
