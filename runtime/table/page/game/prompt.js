// The question to the person: a bar above their hand and, for what does not fit there or on the table, a tray.

import { button, fill, html, part, patch } from "../dom.js";
import { changed } from "../guard.js";
import { withSymbols } from "../symbols.js";
import { looseCard } from "./card.js";
import { gather } from "./choosing.js";
import { keyed, numberChoices } from "./keys.js";
import { capitalized, colored, playerName, playerView, whose } from "./players.js";
import { zonesOf } from "./zones.js";

/**
 * @import { GameObject, Offer, Prompt } from "../api.js"
 * @import { Choosing, NumberedOffer } from "./choosing.js"
 * @import { Declaration } from "./declaration.js"
 * @import { Child } from "../dom.js"
 * @import { MenuItem } from "../overlay.js"
 * @typedef {{text: string, controls: Child[], tray: Child[]}} Layout
 */

/** The most letters that the bar's buttons hold between them. */
const BAR_LETTERS = 60;
/** Past this many, numbers are typed and words are searched. */
const MANY = 10;
/** The most words that a search lists. */
const MOST_LISTED = 120;

/**
 * @param {Choosing} choosing
 * @param {MenuItem[]} afterwards What is offered when the game is over.
 */
export function drawPrompt(choosing, afterwards) {
  const { prompt, result, is_announcing } = choosing.game;
  const { text, controls, tray } = prompt ? layOut(prompt, choosing) : waiting(choosing, afterwards);
  const cancel = prompt && is_announcing && cancelButton(() => choosing.send("undo"));
  part("prompt").dataset.shape = prompt?.shape ?? (result ? "over" : "watching");
  patch(part("question"), withSymbols(text));
  const element = part("tray");
  element.className = prompt?.shape ?? "";
  fill(element, tray);
  // It starts out of the way of a choice that is to be made on the table.
  const isOnlyShown = !element.querySelector(".lit, .option") && choosing.offers.some((it) => isOnTable(it, choosing));
  const fold = keyed(
    button("fold", [], () => showTray(Boolean(element.hidden))),
    "T",
  );
  const showTray = (/** @type {boolean} */ isShown) => {
    element.hidden = !isShown;
    fold.textContent = isShown ? "Show the table" : isOnlyShown ? "Show the cards" : "Back";
    numberChoices();
  };
  fill(part("answers"), [tray.length > 0 && prompt?.shape !== "mulligan" && fold, cancel, ...controls]);
  showTray(tray.length > 0 && !isOnlyShown);
}

/**
 * @param {Offer} offer
 * @param {Choosing} choosing
 */
function isOnTable({ object }, choosing) {
  // These are only named in a badge.
  const named = choosing.view.players.flatMap((it) => [...it.designations, it.venture?.[0]]);
  if (named.some((it) => it?.id === object)) return false;
  return choosing.objects.has(object) || choosing.playerAt(object) !== undefined;
}

/**
 * Brings the bar up to date with the picks.
 * @param {Choosing} choosing
 */
export function drawPicks(choosing) {
  if (!choosing.declaration) return;
  const { text, controls } = declaring(choosing.declaration, choosing);
  patch(part("question"), withSymbols(text));
  patch(part("answers"), controls);
}

const cancelButton = (/** @type {() => void} */ cancel) => keyed(button("cancel", ["Cancel"], cancel), "Escape");

/**
 * @param {Choosing} choosing
 * @param {MenuItem[]} afterwards
 * @returns {Layout}
 */
function waiting({ game, send }, afterwards) {
  const { result, waiting_for, can_watch } = game;
  if (!result) {
    const isOther = waiting_for && waiting_for !== game.view.viewer;
    const turn = game.view.turn > 0 ? capitalized(`${whose(game, game.view.active)} turn`) : "";
    return { text: `${isOther ? `Waiting for ${playerName(game, waiting_for)}` : turn}…`, controls: [], tray: [] };
  }
  const items = [...(can_watch ? [{ label: "Watch the rest", run: () => send("watch") }] : []), ...afterwards];
  const buttons = items.map((it) => button(it === items.at(-1) ? "primary" : "", [it.label], it.run));
  const [verdict, ...rest] = result.split(/(?<=[.!]) /);
  const words = [html("h2", "result", [verdict]), rest.length > 0 && html("p", "hint", [rest.join(" ")])];
  return { text: result, controls: [], tray: [...words, html("div", "controls", buttons)] };
}

/**
 * @param {NumberedOffer} offer
 * @param {Choosing} choosing
 */
function offerButton(offer, choosing) {
  const element = button(offer.is_default ? "primary" : "option", withSymbols(offer.label), () =>
    choosing.answer(offer),
  );
  if (offer.about.length > 0) element.dataset.about = offer.about.join(" ");
  return offer.is_default ? keyed(element, "P") : element;
}

/**
 * @param {Prompt} prompt
 * @param {Choosing} choosing
 * @returns {Layout}
 */
function layOut(prompt, choosing) {
  const { offers, view, declaration } = choosing;
  if (declaration) return declaring(declaration, choosing);
  const buttons = (/** @type {NumberedOffer[]} */ some) => some.map((it) => offerButton(it, choosing));
  const worded = offers.filter((offer) => !isOnTable(offer, choosing));
  // The gold button is always the last, and so always in one place.
  const inBar = worded.toSorted((one, other) => Number(one.is_default) - Number(other.is_default));
  const { text } = prompt;

  switch (prompt.shape) {
    case "mulligan": {
      const hand = playerView(view, prompt.acting_for).hand.map((it) => looseCard([it], choosing));
      return {
        text,
        controls: buttons(inBar),
        tray: [html("h2", "", ["Your opening hand"]), html("div", "spread", hand)],
      };
    }
    case "priority": {
      const canSkip = view.players.filter((it) => !it.has_lost).length > 2;
      const skip =
        canSkip &&
        keyed(
          button("", ["Skip to my turn"], () => choosing.send("skip")),
          "S",
        );
      const endTurn = keyed(
        button("", ["End turn"], () => choosing.send("end_turn")),
        "E",
      );
      return { text, controls: [view.active !== view.viewer && skip, endTurn, ...buttons(inBar)], tray: [] };
    }
    case "number": {
      const numbers = offers.filter((offer) => Number.isInteger(Number(offer.label)));
      const inOrder = numbers.toSorted((one, other) => Number(one.label) - Number(other.label));
      const numbered = inOrder.map((it) => keyed(offerButton(it, choosing), /^\d$/.test(it.label) ? it.label : ""));
      const controls = numbers.length > MANY ? [numberField(numbers, choosing)] : numbered;
      const others = buttons(offers.slice(numbers.length));
      return { text, controls: [...controls, ...others], tray: cardsInQuestion(prompt, choosing) };
    }
    default: {
      const tray = cardsInQuestion(prompt, choosing);
      if (worded.reduce((sum, offer) => sum + offer.label.length + 4, 0) <= BAR_LETTERS) {
        return { text, controls: buttons(inBar), tray };
      }
      const shown = tray.length > 0 && html("div", "shown", tray);
      return { text, controls: [], tray: [html("div", "asking", [shown, wordList(worded, choosing)])] };
    }
  }
}

/**
 * @param {Declaration} declaration
 * @param {Choosing} choosing
 * @returns {Layout}
 */
function declaring(declaration, choosing) {
  const { isAttack, pairs, selected, fighters, counterparts } = declaration;
  const control = (/** @type {string} */ label, /** @type {(it: Declaration) => void} */ change, kind = "") => {
    const element = button(kind, [label], () => {
      const before = part("question").textContent;
      choosing.declare(change);
      // Another button is now where this one was.
      if (part("question").textContent !== before) changed();
    });
    element.dataset.key = label;
    return element;
  };
  if (selected.length > 0) {
    const [who, verb] =
      selected.length > 1 ? [`these ${selected.length}`, "do"] : [choosing.nameOf(selected[0] ?? 0), "does"];
    const defenders = counterparts.flatMap((id) => {
      const player = choosing.playerAt(id)?.player;
      const element = player && control(capitalized(choosing.nameOf(id)), (it) => it.assign(id), "defender");
      return element ? [keyed(colored(element, player), player)] : [];
    });
    const text = isAttack ? `Whom ${verb} ${who} attack?` : `Which attacker ${verb} ${who} block?`;
    const cancel = cancelButton(() => choosing.declare((it) => it.deselect()));
    return { text, controls: [cancel, ...defenders], tray: [] };
  }
  const count = new Set(pairs.map(([creature]) => creature)).size;
  const label = count === 0 ? `No ${isAttack ? "attack" : "blocks"}` : `${isAttack ? "Attack" : "Block"} with ${count}`;
  const confirm = keyed(
    button("primary", [label], () => choosing.send({ declare: pairs })),
    "P",
  );
  confirm.dataset.key = "confirm";
  const all =
    isAttack &&
    keyed(
      control("All", (it) => it.pick([...fighters.keys()])),
      "0",
    );
  return { text: choosing.prompt?.text ?? "", controls: [all, confirm], tray: [] };
}

/**
 * The cards that the question shows, and each zone that holds an option and is not laid out on the table.
 * @param {Prompt} prompt
 * @param {Choosing} choosing
 */
function cardsInQuestion(prompt, choosing) {
  const { players, viewer } = choosing.view;
  const isInvolved = (/** @type {GameObject} */ { id }) => choosing.marks(id).length > 0;
  const isShown = (/** @type {GameObject} */ { id }) => prompt.cards.some((it) => it.id === id);
  const spread = (/** @type {GameObject[]} */ cards) => {
    const piles = gather(cards, (card) => [choosing.marks(card.id), cards.length <= MANY && card.id]);
    if (cards.length > MANY) piles.sort(([one], [other]) => Number(isInvolved(other)) - Number(isInvolved(one)));
    const hasOptions = cards.some((it) => choosing.offersOf(it.id).length > 0);
    return html(
      "div",
      hasOptions ? "spread choosing" : "spread",
      piles.map((pile) => looseCard(pile, choosing)),
    );
  };
  const deeper = players.flatMap((it) => it.known_library.filter(([depth], index) => (depth ?? 0) > index));
  const zones = players.flatMap((it) => zonesOf(it, choosing).slice(it.player === viewer ? 1 : 0));
  const sections = zones.flatMap(({ title, cards }) => {
    const relevant = cards.filter((it) => !isShown(it) && (isInvolved(it) || !deeper.some(([, card]) => card === it)));
    const hasOptions = relevant.some((it) => choosing.offersOf(it.id).length > 0);
    return hasOptions ? [html("h2", "", [title]), spread(relevant)] : [];
  });
  return [...(prompt.cards.length > 0 ? [spread(prompt.cards)] : []), ...sections];
}

/**
 * @param {NumberedOffer[]} offers
 * @param {Choosing} choosing
 */
function wordList(offers, choosing) {
  const list = html("div", offers.every((offer) => offer.label.length < 24) ? "words short" : "words");
  const search = Object.assign(html("input", ""), { type: "search", placeholder: `Search ${offers.length} options` });
  search.ariaLabel = search.placeholder;
  const matches = () => offers.filter((offer) => offer.label.toLowerCase().includes(search.value.toLowerCase()));
  const filter = () =>
    fill(
      list,
      matches()
        .slice(0, MOST_LISTED)
        .map((it) => offerButton(it, choosing)),
    );
  search.addEventListener("input", filter);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    event.stopPropagation();
    const [only, other] = matches();
    if (event.key === "Enter" && only && !other) choosing.answer(only);
    else list.querySelector("button")?.focus();
  });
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
    required: true,
  });
  field.ariaLabel = `A number from ${min} to ${max}`;
  const chosen = () => offers.find((offer) => Number(offer.label) === field.valueAsNumber);
  field.addEventListener("input", () => field.setCustomValidity(chosen() ? "" : "That number is not on offer."));
  field.addEventListener("focus", () => field.select());
  const choose = keyed(html("button", "option", ["Choose"]), "");
  const form = html("form", "controls", [html("span", "hint", [`${min} to ${max}`]), field, choose]);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const offer = chosen();
    if (offer) choosing.answer(offer);
  });
  return form;
}
