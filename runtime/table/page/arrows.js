// Arrows from spells to their targets, from blockers to attackers, and from attackers to what is no player.

import { fill, part, svg } from "./dom.js";

/** @import { Choosing } from "./choosing.js" */

/** @param {Choosing} choosing */
export function drawArrows(choosing) {
  const { stack, players } = choosing.game.view;
  const isPlayer = (/** @type {number} */ id) => players.some((player) => player.id === id);
  fill(part("arrows"), [
    ...stack.flatMap((item) => item.targets.map((target) => arrow(item.id, target, "target"))),
    ...choosing.attacks.map(([attacker, defender]) => !isPlayer(defender) && arrow(attacker, defender, "attack")),
    ...choosing.blocks.map(([blocker, attacker]) => arrow(blocker, attacker, "block")),
  ]);
}

/** @param {number | null} id */
function boxOf(id) {
  return document.querySelector(`:is(#players, .field) [data-id="${id}"]`)?.getBoundingClientRect();
}

/**
 * A point in a box, toward the side that faces another, so that an arrow covers little of the card.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function facing(box, other) {
  const side = other.top > box.bottom ? 0.98 : other.bottom < box.top ? 0 : 0.5;
  return { x: box.x + box.width / 2, y: box.y + box.height * side };
}

/**
 * @param {number | null} fromId
 * @param {number} toId
 * @param {string} kind
 */
function arrow(fromId, toId, kind) {
  const [start, end] = [boxOf(fromId), boxOf(toId)];
  if (!start || !end) return null;
  const [from, to] = [facing(start, end), facing(end, start)];
  const curve = kind === "target" ? 0.15 : 0;
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * curve, y: (from.y + to.y) / 2 - (to.x - from.x) * curve };
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  return svg("g", { class: kind }, [
    svg("path", { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}` }),
    svg("circle", { cx: from.x, cy: from.y, r: 5 }),
    svg("polygon", { points: "9,0 -11,-10 -7,0 -11,10", transform: `translate(${to.x} ${to.y}) rotate(${angle})` }),
  ]);
}
