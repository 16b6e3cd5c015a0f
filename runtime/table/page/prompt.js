// The question to the person: a bar above their hand and, for what does not fit there or on the table, a tray.

import { fullCard } from "./card.js";
import { gather } from "./choosing.js";
import { button, fill, html, part } from "./dom.js";
import { looseCard, zonesOf } from "./panels.js";
import { withSymbols } from "./symbols.js";

/**
 * @import { GameObject, Offer, Prompt } from "./api.js"
 * @import { Choosing } from "./choosing.js"
 * @import { Child } from "./dom.js"
 * @typedef {Offer & {index: number}} NumberedOffer
 */

/** The most letters that the bar's buttons hold between them. */
const BAR_LETTERS = 44;
/** Past this many, numbers are typed and words are searched. */
const MANY = 10;
/** The most words that a search lists. */
const MOST_LISTED = 120;

/**
 * @param {Choosing} choosing
 * @param {Child[]} afterwards The buttons for when the game is over.
 */
export function drawPrompt(choosing, afterwards) {
  const { prompt, result, is_announcing } = choosing.game;
  const { text, controls, tray } = prompt
    ? layOut(prompt, choosing)
    : {
        text: result ?? "…",
        controls: [],
        tray: result ? [html("h2", "result", [result]), html("div", "controls", afterwards)] : [],
      };
  const cancel = is_announcing && !result && button("cancel", ["Cancel"], () => choosing.send("undo"));
  part("prompt").dataset.shape = prompt?.shape ?? (result ? "over" : "watching");
  fill(part("prompt"), [html("p", "", withSymbols(text)), html("div", "controls", [cancel, ...controls])]);

  const element = part("tray");
  const fold = button("fold", ["Show the table"], () => {
    fold.textContent = element.classList.toggle("folded") ? "Back" : "Show the table";
  });
  element.hidden = tray.length === 0;
  element.className = prompt?.shape ?? "";
  fill(element, [html("div", "content", tray), prompt?.shape !== "mulligan" && fold]);
  document.querySelector("input[autofocus]:not(dialog *)")?.closest("input")?.focus();
}

/**
 * @param {Prompt} prompt
 * @param {Choosing} choosing
 * @returns {{text: string, controls: Child[], tray: Child[]}}
 */
function layOut(prompt, choosing) {
  const offers = [...choosing.offers.values()].flat();
  const offerButton = (/** @type {NumberedOffer} */ offer) =>
    button(offer.is_default ? "primary" : "option", withSymbols(offer.label), () =>
      choosing.send({ answer: offer.index }),
    );
  const isOnTable = (/** @type {Offer} */ { object }) =>
    object !== null && (choosing.objects.has(object) || choosing.game.view.players.some((it) => it.id === object));
  const worded = offers.filter((offer) => !isOnTable(offer));
  const { text } = prompt;

  switch (prompt.shape) {
    case "attack":
    case "block":
      return declaration(prompt, choosing);
    case "mulligan": {
      const hand = choosing.game.view.players[0].hand.map((it) => looseCard(it, choosing));
      const tray = [html("h2", "", ["Your opening hand"]), html("div", "spread", hand)];
      return { text, controls: worded.toReversed().map(offerButton), tray };
    }
    case "priority": {
      const endTurn = button("", ["End turn"], () => choosing.send("end_turn"));
      return { text, controls: [endTurn, ...worded.toReversed().map(offerButton)], tray: [] };
    }
    case "number": {
      const numbers = offers.filter((offer) => Number.isInteger(Number(offer.label)));
      const inOrder = numbers.toSorted((one, other) => Number(one.label) - Number(other.label));
      const controls = numbers.length > MANY ? [numberField(numbers, choosing)] : inOrder.map(offerButton);
      return { text, controls: [...controls, ...offers.slice(numbers.length).map(offerButton)], tray: [] };
    }
    default: {
      const tray = zonesInQuestion(prompt, choosing);
      if (worded.reduce((sum, offer) => sum + offer.label.length + 2, 0) <= BAR_LETTERS) {
        return { text, controls: worded.map(offerButton), tray };
      }
      const source = prompt.source === null ? null : choosing.objects.get(prompt.source);
      return {
        text,
        controls: [],
        tray: [
          ...tray,
          html("div", "asking", [source?.card && fullCard(source, choosing.pictures), wordList(worded, offerButton)]),
        ],
      };
    }
  }
}

/**
 * @param {Prompt} prompt
 * @param {Choosing} choosing
 */
function declaration(prompt, choosing) {
  const isAttack = prompt.shape === "attack";
  const count = new Set(choosing.pairs.map(([creature]) => creature)).size;
  const label = count === 0 ? `No ${isAttack ? "attack" : "blocks"}` : `${isAttack ? "Attack" : "Block"} with ${count}`;
  const controls = [
    isAttack && button("", ["All"], () => choosing.attackWithAll()),
    button("primary", [label], () => choosing.send({ declare: choosing.pairs })),
  ];
  const text = choosing.selected === null ? prompt.text : `Click what it ${isAttack ? "attacks" : "blocks"}.`;
  return { text, controls, tray: [] };
}

/**
 * The cards that the question is about and that are not laid out on the table: each zone that holds an option, and
 * the top of a library that is being looked at.
 * @param {Prompt} prompt
 * @param {Choosing} choosing
 */
function zonesInQuestion(prompt, choosing) {
  const { players } = choosing.game.view;
  const isInvolved = (/** @type {GameObject} */ { id }) =>
    id !== null && (choosing.offers.has(id) || prompt.picked.includes(id));
  const hasCardOptions = prompt.offers.some((offer) => offer.object !== null);
  const isLooking = !hasCardOptions && /\btop\b/.test(prompt.text);
  const deeper = players.flatMap((it) => it.known_library.filter(([depth], index) => (depth ?? 0) > index));
  const isRelevant = (/** @type {GameObject} */ card) => isInvolved(card) || !deeper.some((known) => known[1] === card);
  const zones = players.flatMap((player) => zonesOf(player, choosing)).slice(1);
  return zones.flatMap((zone) => {
    const cards = zone.cards.filter(isRelevant);
    if (!cards.some((card) => isInvolved(card) || (isLooking && zone.name === "Library"))) return [];
    const piles = gather(cards, (card) => [choosing.marks(card.id), cards.length <= MANY && card.id]);
    piles.sort(([one], [other]) => Number(isInvolved(other)) - Number(isInvolved(one)));
    const spread = piles.map((pile) => looseCard(pile[0], choosing, pile.length));
    return [html("h2", "", [zone.title]), html("div", hasCardOptions ? "spread choosing" : "spread", spread)];
  });
}

/**
 * @param {NumberedOffer[]} offers
 * @param {(offer: NumberedOffer) => HTMLElement} offerButton
 */
function wordList(offers, offerButton) {
  const list = html("div", offers.every((offer) => offer.label.length < 24) ? "words short" : "words");
  const search = Object.assign(html("input", ""), {
    type: "search",
    placeholder: `Search ${offers.length} options`,
    autofocus: true,
  });
  const filter = () => {
    const matches = offers.filter((offer) => offer.label.toLowerCase().includes(search.value.toLowerCase()));
    fill(list, matches.slice(0, MOST_LISTED).map(offerButton));
  };
  search.addEventListener("input", filter);
  filter();
  return html("div", "word-list", [offers.length > MANY && search, list]);
}

/**
 * @param {NumberedOffer[]} offers
 * @param {Choosing} choosing
 */
function numberField(offers, choosing) {
  const numbers = offers.map((offer) => Number(offer.label));
  const [min, max] = [Math.min(...numbers), Math.max(...numbers)].map(String);
  const field = Object.assign(html("input", ""), {
    type: "number",
    min,
    max,
    value: String(numbers[0]),
    autofocus: true,
    required: true,
  });
  field.ariaLabel = `A number from ${min} to ${max}`;
  const chosen = () => offers.find((offer) => Number(offer.label) === field.valueAsNumber);
  field.addEventListener("input", () => field.setCustomValidity(chosen() ? "" : "That number is not on offer."));
  const form = html("form", "controls", [
    html("span", "hint", [`${min} to ${max}`]),
    field,
    html("button", "option", ["Choose"]),
  ]);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const offer = chosen();
    if (offer) choosing.send({ answer: offer.index });
  });
  return form;
}
