// A player's cards that are not on the battlefield.

import { button, html, part, patch } from "../dom.js";
import { showDialog } from "../overlay.js";
import { fitNotes, heldCard, looseCard } from "./card.js";
import { gather } from "./choosing.js";
import { capitalized, playerView, whose } from "./players.js";

/**
 * @import { GameObject, PlayerView } from "../api.js"
 * @import { Choosing, Pile } from "./choosing.js"
 * @typedef {{name: string, title: string, cards: GameObject[], size: number}} Zone
 */

/** In a hand of more cards than this, like ones are piled. */
const LARGE_HAND = 10;

/**
 * @param {PlayerView} player
 * @param {Choosing} choosing
 * @returns {Zone[]}
 */
export function zonesOf(player, { game, view }) {
  const zone = (/** @type {string} */ name, /** @type {GameObject[]} */ cards, size = cards.length) => {
    return { name, cards, size, title: capitalized(`${whose(game, player.player)} ${name.toLowerCase()}`) };
  };
  const isOwned = (/** @type {GameObject} */ it) => it.owner === player.player;
  const library = player.known_library.map(([, card]) => card);
  return [
    zone("Hand", player.hand),
    zone("Library", library, player.library_size),
    zone("Graveyard", player.graveyard.toReversed()),
    zone("Exile", view.exile.filter(isOwned)),
    ...[zone("Command zone", view.command.filter(isOwned)), zone("Sideboard", player.sideboard)].filter(
      (it) => it.size,
    ),
  ];
}

/** @param {Zone} zone */
export const canShow = (zone) => zone.cards.some((it) => it.card);

/**
 * @param {Zone} zone
 * @param {Choosing} choosing
 */
export function showZone({ title, cards, size }, choosing) {
  const known = cards.filter((it) => it.card || it.id !== null).map((it) => looseCard([it], choosing));
  for (const card of known) card.tabIndex = 0;
  const unknown = size - cards.filter((it) => it.card).length;
  const hint = `${unknown} of its cards ${unknown === 1 ? "is" : "are"} not known to you.`;
  showDialog(title, [html("div", "spread", known), unknown > 0 && html("p", "hint", [hint])]);
}

/**
 * @param {Zone} zone
 * @param {Choosing} choosing
 */
export function zoneButton(zone, choosing) {
  const label = [html("b", "", [String(zone.size)]), html("span", "", [zone.name])];
  const element = button("zone", label, () => showZone(zone, choosing));
  element.dataset.key = zone.name;
  element.title = element.ariaLabel = `${zone.title}: ${zone.size}`;
  element.classList.toggle("empty", zone.size === 0);
  return Object.assign(element, { disabled: !canShow(zone), tabIndex: -1 });
}

/**
 * The hand, and beside it what can be played from elsewhere, and the hand of a player whom the viewer controls.
 * @param {Choosing} choosing
 */
export function drawHand(choosing) {
  const { view, prompt } = choosing;
  const isPlayable = (/** @type {GameObject} */ it) =>
    it.castable_by === view.viewer || (prompt?.shape === "priority" && choosing.offersOf(it.id).length > 0);
  const held = (/** @type {Pile} */ pile, origin = "") => {
    const element = html("div", origin ? "held afar" : "held", [heldCard(pile, choosing, origin)]);
    element.dataset.key = String(pile[0].id);
    return element;
  };
  const elsewhere = view.players.flatMap((player) =>
    zonesOf(player, choosing).flatMap(({ name, title, cards }) => {
      const isOwn = player.player === view.viewer;
      if (isOwn && name === "Hand") return [];
      const isAtHand = isOwn ? name === "Command zone" : name === "Hand" && prompt?.acting_for === player.player;
      return cards
        .filter((it) => it.card && (isAtHand || isPlayable(it)))
        .map((it) => held([it], isOwn ? name : title));
    }),
  );
  const hand = prompt?.shape === "mulligan" ? [] : playerView(view, view.viewer).hand;
  const piles = gather(hand, (it) => (hand.length > LARGE_HAND ? choosing.marks(it.id) : it.id));
  patch(part("hand"), [...piles.map((pile) => held(pile)), ...elsewhere]);
  fitNotes(part("hand"));
}
