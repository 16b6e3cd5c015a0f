// The shop. A card there is only read by a click or a touch: the button under it trades.

import { cardButton } from "../builder/cards.js";
import { html } from "../dom.js";
import { wrapper } from "./boosters.js";
import { credits, grid, keyed, notice, offer } from "./quest.js";

/**
 * @import { CardInfo } from "../builder/cards.js"
 * @import { Child } from "../dom.js"
 * @import { Doings, Standing } from "./quest.js"
 *
 * @typedef {{card: CardInfo, price: number, owned: number, is_sold: boolean}} Single
 * @typedef {{set: string, booster: number | null, singles: Single[]}} Stock
 * @typedef {{card: CardInfo, price: number, spare: number, fetched: number | null}} Spare
 */

/**
 * @param {Stock} stock
 * @param {Standing} standing
 * @param {Doings} doings
 */
export function buying({ set, booster, singles }, standing, { take }) {
  const canPay = (/** @type {number} */ price) => !standing.opponent && price <= standing.credits;
  const pack =
    booster !== null &&
    html("div", "ware pack", [
      wrapper(set),
      deal("Buy", "a booster", booster, canPay(booster) && (() => take({ buy_booster: booster }))),
    ]);
  const wares = singles.map(({ card, price, owned, is_sold }) => {
    const buy = deal("Buy", card.name, price, canPay(price) && (() => take({ buy: { card: card.name, price } })));
    return ware(card, { note: owned > 0 ? `You have ${owned}` : "", isGone: is_sold }, [
      is_sold ? offer("", ["Bought"], false) : buy,
    ]);
  });
  return shelves(standing, "The single cards change after each game.", grid([pack, ...wares], true));
}

/**
 * @param {Spare[]} spares
 * @param {Standing} standing
 * @param {Doings} doings
 */
export function selling(spares, standing, { take }) {
  const wares = spares.map(({ card, price, spare, fetched }) => {
    const isOpen = !standing.opponent;
    const sell = deal(
      "Sell",
      card.name,
      price,
      isOpen && spare > 0 && (() => take({ sell: { card: card.name, price } })),
    );
    const undo = () => take({ buy_back: { card: card.name, price: fetched } });
    // Both keep their places, so that neither comes under a pointer that meant the other.
    const back = offer("back", ["↩"], isOpen && fetched !== null && fetched <= standing.credits && undo);
    Object.assign(back, { ariaLabel: `Buy back ${card.name}`, title: `Buy it back for ${fetched}` });
    back.classList.toggle("absent", fetched === null);
    return ware(card, { count: spare, isGone: spare === 0 }, [sell, back]);
  });
  const words =
    "The cards that your deck does not use. Until your next game, you can buy one back for what it fetched.";
  return shelves(
    standing,
    wares.length > 0 ? words : "You have no cards besides those in your deck.",
    grid(wares, false),
  );
}

/**
 * @param {Standing} standing
 * @param {string} words
 * @param {HTMLElement} wares
 */
function shelves({ opponent }, words, wares) {
  const heading = opponent
    ? notice("playing", [`The shop opens again after your game against ${opponent}.`])
    : html("p", "hint", [words]);
  return html("div", "shop", [heading, keyed(words, wares)]);
}

/**
 * @param {CardInfo} card
 * @param {{note?: string, count?: number, isGone: boolean}} looks
 * @param {Child[]} buttons
 */
function ware(card, { note, count = 1, isGone }, buttons) {
  const picture = cardButton({ name: card.name, card, count, actions: [], note }, "picture");
  const element = html("div", isGone ? "ware gone" : "ware", [picture, html("div", "deals", buttons)]);
  element.dataset.name = card.name;
  return keyed(card.name, element);
}

/**
 * @param {string} verb
 * @param {string} what
 * @param {number} price
 * @param {(() => void) | false} run
 */
const deal = (verb, what, price, run) =>
  Object.assign(offer("deal", [verb, credits(price)], run), { ariaLabel: `${verb} ${what} for ${price} credits` });
