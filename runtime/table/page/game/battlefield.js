// One player's permanents: their creatures in front, and behind them lands and the rest.

import { button, html, patch } from "../dom.js";
import { fitNotes, tile } from "./card.js";
import { gather } from "./choosing.js";
import { CRAMPED_WIDTH, fit } from "./fit.js";
import { badge } from "./notes.js";

/**
 * @import { GameObject, Player } from "../api.js"
 * @import { Choosing, Pile } from "./choosing.js"
 */

/** Around a field's tiles, as in seats.css. */
const PADDING = 7;
/** So many alike are drawn as one pile. Lands always are, and so is everything where tiles would be cramped. */
const [TOKEN_PILE, CARD_PILE] = [3, 5];

/**
 * The permanents on a player's side. What is attached to a permanent lies beside it, whoever controls it.
 * @param {Player} player
 * @param {Choosing} choosing
 */
function permanentsOf(player, { view }) {
  const all = [...view.battlefield, ...view.emblems, ...view.phased_out];
  const hostOf = (/** @type {GameObject} */ { attached_to }) =>
    // What is attached to an attachment stands by itself.
    all.find((it) => it.id === attached_to && it.attached_to === null)?.id ?? null;
  const attached = Map.groupBy(all, (it) => (it.attached_to === null ? null : hostOf(it)));
  return { own: (attached.get(null) ?? []).filter((it) => it.controller === player), attached };
}

/**
 * About how many tiles a player has.
 * @param {Player} player
 * @param {Choosing} choosing
 */
export function tileCount(player, choosing) {
  return new Set(permanentsOf(player, choosing).own.map((it) => it.card?.name)).size;
}

/**
 * @param {HTMLElement} field
 * @param {Player} player
 * @param {Choosing} choosing
 * @param {(() => void) | null} enlarge Gives the field more room, if it can have any. Its lands may then be only counted.
 */
export function drawField(field, player, choosing, enlarge) {
  const { own, attached } = permanentsOf(player, choosing);
  const { view, declaration, prompt } = choosing;
  const singledOut = new Set([
    ...view.stack.flatMap((it) => it.targets),
    ...choosing.blocks.flat(),
    ...(prompt?.marks.map((it) => it.object) ?? []),
    ...choosing.offers.flatMap((it) => it.about),
    ...view.exile.map((it) => it.exiled_with),
    ...attached.keys(),
  ]);
  // Attackers are alike only if the same creatures can block them.
  const lists = new Map([...(declaration?.fighters.values() ?? [])].map((it) => [it.join(), it]));
  const reaches = [...lists.values()].map((it) => new Set(it));
  // A pile stays whole while attackers are picked from it, so that nothing moves under the pointer.
  const distinction = (/** @type {GameObject} */ object) => [
    singledOut.has(object.id) && object.id,
    view.phased_out.includes(object),
    view.attacks.find(([attacker]) => attacker === object.id)?.[1],
    declaration ? declaration.fighters.get(object.id ?? 0) : choosing.marks(object.id),
    reaches.map((reach) => reach.has(object.id ?? 0)),
    choosing.offersOf(object.id).length,
  ];
  const rows = Object.groupBy(own, rowOf);
  const room = { width: field.offsetWidth - 2 * PADDING, height: field.offsetHeight - 2 * PADDING };

  const arrange = (/** @type {boolean} */ isCramped, /** @type {boolean} */ countsLands) => {
    const isPiled = (/** @type {Pile} */ pile) =>
      isCramped || pile.length >= (pile[0].is_token ? TOKEN_PILE : CARD_PILE);
    const piles = (/** @type {GameObject[]} */ objects = []) =>
      gather(objects, distinction).flatMap((pile) => (isPiled(pile) ? [pile] : pile.map(alone)));
    const isCounted = (/** @type {GameObject} */ { id }) =>
      countsLands && !singledOut.has(id) && choosing.marks(id).length + choosing.offersOf(id).length === 0;
    const lands = (rows.lands ?? []).toSorted((one, other) => nameOf(one).localeCompare(nameOf(other)));
    const [creatures, others, counted] = [piles(rows.creatures), piles(rows.others), lands.filter(isCounted)];
    const landPiles = gather(
      lands.filter((it) => !isCounted(it)),
      distinction,
    );
    const tiles = (/** @type {Pile[]} */ row) =>
      row.reduce((sum, [it]) => sum + 1 + (attached.get(it.id)?.length ?? 0), 0);
    const sizes = fit(room, tiles(creatures), tiles(landPiles) + tiles(others) + Math.min(counted.length, 1));
    return { creatures, lands: landPiles, others, counted, ...sizes };
  };
  const isCramped = (/** @type {ReturnType<typeof arrange>} */ it) => it.front.width < CRAMPED_WIDTH;
  let layout = arrange(false, false);
  if (isCramped(layout)) layout = arrange(true, false);
  if (isCramped(layout) && enlarge && layout.lands.length > 2) layout = arrange(true, true);

  const draw = (/** @type {Pile} */ pile) => {
    const attachments = (attached.get(pile[0].id) ?? []).map((it) => tile([it], choosing));
    for (const it of attachments) {
      it.classList.add("attached");
      it.querySelector(".notes")?.prepend(badge({ text: `On ${choosing.nameOf(pile[0].id)}`, kind: "host" }));
    }
    const element = tile(pile, choosing);
    element.classList.toggle("phased", view.phased_out.includes(pile[0]));
    return [element, ...attachments];
  };
  for (const row of /** @type {const} */ (["front", "back"])) {
    field.style.setProperty(`--${row}-width`, `${layout[row].width}px`);
    field.style.setProperty(`--${row}-height`, `${layout[row].height}px`);
  }
  field.classList.toggle("one-flow", layout.isOneFlow);
  const tally = enlarge && layout.counted.length > 0 && landTally(layout.counted, enlarge);
  patch(field, [
    html("div", "row creatures", layout.creatures.flatMap(draw)),
    html("div", "row support", [
      html("div", "lands", [tally, ...layout.lands.flatMap(draw)]),
      html("div", layout.isBackOneRow ? "others apart" : "others", layout.others.flatMap(draw)),
    ]),
  ]);
  // One that has wrapped to the next row has to say what it is on.
  const top = (/** @type {Element | null} */ it) => it instanceof HTMLElement && it.offsetTop;
  for (const it of [...field.querySelectorAll(".attached")].filter(
    (one) => top(one) !== top(one.previousElementSibling),
  )) {
    it.classList.add("astray");
  }
  fitNotes(field);
}

/**
 * @param {GameObject[]} lands
 * @param {() => void} enlarge
 */
function landTally(lands, enlarge) {
  const untapped = lands.filter((it) => !it.is_tapped).length;
  const label = [html("b", "", [`${lands.length} lands`]), `${untapped} ready`];
  return Object.assign(button("tally", label, enlarge), {
    tabIndex: -1,
    title: `${untapped} of ${lands.length} lands untapped`,
  });
}

/** @type {(object: GameObject) => Pile} */
const alone = (object) => [object];

const nameOf = (/** @type {GameObject} */ object) => object.card?.name ?? "";

/** @param {GameObject} object */
function rowOf(object) {
  const types = object.card?.types ?? [];
  const isInFront = ["Creature", "Planeswalker", "Battle"].some((type) => types.includes(type));
  return isInFront ? "creatures" : types.includes("Land") ? "lands" : "others";
}
