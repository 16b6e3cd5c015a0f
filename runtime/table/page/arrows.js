// Arrows from spells to their targets, from blockers to attackers, and from attackers to planeswalkers.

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
function center(id) {
  const box = document.querySelector(`:is(#players, .field) [data-id="${id}"]`)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * @param {number | null} fromId
 * @param {number} toId
 * @param {string} kind
 */
function arrow(fromId, toId, kind) {
  const [from, to] = [center(fromId), center(toId)];
  if (!from || !to) return null;
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * 0.15, y: (from.y + to.y) / 2 - (to.x - from.x) * 0.15 };
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  return svg("g", { class: kind }, [
    svg("path", { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}` }),
    svg("circle", { cx: from.x, cy: from.y, r: 5 }),
    svg("polygon", { points: "9,0 -11,-10 -7,0 -11,10", transform: `translate(${to.x} ${to.y}) rotate(${angle})` }),
  ]);
}
