// The battlefield: for each player a row of creatures, and behind it lands and the rest.

import { tile } from "./card.js";
import { gather } from "./choosing.js";
import { fill, html, part } from "./dom.js";

/**
 * @import { GameObject, Player } from "./api.js"
 * @import { Choosing } from "./choosing.js"
 */

/** A tile's height over its width, as in card.css. */
const TILE_SHAPE = 1.06;
const [GAP, NARROWEST, WIDEST] = [12, 48, 150];
/** So many alike are drawn as one pile. Lands always are. */
const CROWD = 5;

/** @param {Choosing} choosing */
export function drawBattlefield(choosing) {
  drawField(part("opponent-field"), "B", choosing);
  drawField(part("your-field"), "A", choosing);
}

/**
 * @param {HTMLElement} field
 * @param {Player} player
 * @param {Choosing} choosing
 */
function drawField(field, player, choosing) {
  const { battlefield, stack, emblems, phased_out } = choosing.game.view;
  const ids = new Set(battlefield.map((it) => it.id));
  const hostOf = (/** @type {GameObject} */ object) => {
    const host = object.attached_to === null ? undefined : choosing.objects.get(object.attached_to);
    // What is attached to an attachment stands by itself.
    return host && ids.has(host.id) && host.attached_to === null ? host.id : null;
  };
  const attached = Map.groupBy(battlefield, hostOf);
  const own = [...(attached.get(null) ?? []), ...emblems, ...phased_out].filter((it) => it.controller === player);
  const arrowEnds = new Set([...stack.flatMap((it) => it.targets), ...choosing.blocks.flat()]);
  const distinction = (/** @type {GameObject} */ object) => [
    choosing.marks(object.id),
    choosing.attacks.find(([attacker]) => attacker === object.id)?.[1],
    choosing.fighters.get(object.id ?? 0),
    (attached.has(object.id) || arrowEnds.has(object.id ?? 0) || phased_out.includes(object)) && object.id,
  ];

  const slot = (/** @type {GameObject} */ object, /** @type {number} */ count) => {
    const tucked = (attached.get(object.id) ?? []).map((it) => choosing.handle(it, tile(it, choosing.pictures)));
    const layers = [...tucked, choosing.handle(object, tile(object, choosing.pictures), count)];
    layers.forEach((layer, depth) => layer.style.setProperty("--depth", String(depth)));
    const element = html(
      "div",
      `slot${count > 1 ? " pile" : ""}${phased_out.includes(object) ? " phased" : ""}`,
      layers,
    );
    element.style.setProperty("--tucked", String(tucked.length));
    return element;
  };
  const row = (/** @type {string} */ name) => {
    const members = own.filter((object) => rowOf(object) === name);
    if (name === "lands") members.sort((one, other) => (one.card?.name ?? "").localeCompare(other.card?.name ?? ""));
    const piles = gather(members, distinction).filter((pile) => name === "lands" || pile.length >= CROWD);
    const piled = new Map(
      piles.flatMap((pile) => pile.map((object, index) => [object, index === 0 ? pile.length : 0])),
    );
    const slots = members.flatMap((object) => (piled.get(object) === 0 ? [] : [slot(object, piled.get(object) ?? 1)]));
    return html("div", `row ${name}`, slots);
  };

  const [creatures, lands, others] = [row("creatures"), row("lands"), row("others")];
  for (const half of [lands, others]) half.style.flexGrow = String(half.childElementCount);
  fill(field, [creatures, html("div", "support", [lands, others])]);
  [creatures, lands, others].forEach(fit);
}

/** @param {GameObject} object */
function rowOf(object) {
  const types = object.card?.types ?? [];
  return types.includes("Creature") ? "creatures" : types.includes("Land") ? "lands" : "others";
}

/**
 * Gives a row's tiles the largest size at which they all fit.
 * @param {HTMLElement} row
 */
function fit(row) {
  const widths = [1, 2, 3].map((lines) => {
    const across = row.clientWidth / Math.ceil(row.childElementCount / lines) - GAP;
    return Math.min(across, (row.clientHeight / lines - GAP) / TILE_SHAPE, WIDEST);
  });
  const width = Math.floor(Math.max(...widths));
  row.style.setProperty("--width", `${Math.max(width, NARROWEST)}px`);
  row.classList.toggle("overfull", width < NARROWEST && row.childElementCount > 0);
}
