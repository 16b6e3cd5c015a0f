// Arrows from spells to their targets, from blockers to attackers, and from attackers to what they attack.

import { fill, part, svg } from "../dom.js";
import { visible } from "../focus.js";

/** @import { Choosing } from "./choosing.js" */

/** More arrows would hide the table. So many objects on the stack get them, and so many attackers of one defender. */
const MOST = 3;

/** @param {Choosing} choosing */
export function drawArrows(choosing) {
  const { stack, players } = choosing.view;
  const attacks = [...Map.groupBy(choosing.attacks, ([, attacked]) => attacked)]
    .filter(([attacked]) => players.length > 2 || !choosing.playerAt(attacked))
    .flatMap(([, pairs]) => (pairs.length > MOST ? pairs.slice(0, 1) : pairs));
  fill(part("arrows"), [
    ...attacks.map(([attacker, attacked]) => arrow(attacker, attacked, "attack", choosing.defenderOf(attacked))),
    ...choosing.blocks.map(([blocker, attacker]) => arrow(blocker, attacker, "block")),
    ...stack.slice(-MOST).flatMap((item) => item.targets.map((target) => arrow(item.id, target, "target"))),
  ]);
}

/**
 * Where something is drawn, unless that is scrolled out of view.
 * @param {number | null} id
 */
function boxOf(id) {
  const [element] = visible(document, `:is(.plate, .field, #stack) [data-ids~="${id}"]`);
  const [box, frame] = [element, element?.closest(".plate, .field, #stack")].map((it) => it?.getBoundingClientRect());
  return box && frame && box.bottom > frame.top && box.top < frame.bottom ? box : null;
}

/**
 * Where the line between two boxes' middles leaves the first, so that an arrow covers little of either.
 * @param {DOMRect} box
 * @param {DOMRect} other
 */
function facing(box, other) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const [across, down] = [other.x + other.width / 2 - x, other.y + other.height / 2 - y];
  const share = Math.min(box.width / 2 / Math.abs(across), box.height / 2 / Math.abs(down), 0.5);
  return { x: x + across * share, y: y + down * share };
}

/**
 * @param {number | null} fromId
 * @param {number} toId
 * @param {string} kind
 * @param {string} seat Whose color it has.
 */
function arrow(fromId, toId, kind, seat = "") {
  const [start, end] = [boxOf(fromId), boxOf(toId)];
  if (!start || !end) return null;
  const [from, to] = [facing(start, end), facing(end, start)];
  const curve = kind === "block" ? 0 : 0.1;
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * curve, y: (from.y + to.y) / 2 - (to.x - from.x) * curve };
  const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  return svg("g", { class: kind, "data-seat": seat }, [
    svg("path", { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}` }),
    svg("circle", { cx: from.x, cy: from.y, r: 4 }),
    svg("polygon", { points: "5,0 -11,-8 -8,0 -11,8", transform: `translate(${to.x} ${to.y}) rotate(${angle})` }),
  ]);
}
