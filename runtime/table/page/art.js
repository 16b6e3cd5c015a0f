// A picture for any card, made from its name, colors and types. One card always gets the same picture.

import { svg } from "./dom.js";

/**
 * @import { Card } from "./api.js"
 * @typedef {(low: number, high: number) => number} Dice
 * @typedef {(lightness: number) => string} Palette
 */

/** @type {Record<string, [hue: number, saturation: number]>} */
const TINTS = { white: [44, 62], blue: [207, 66], black: [278, 22], red: [12, 72], green: [122, 38], none: [205, 10] };

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * @param {Card} card
 * @param {string[]} colors
 */
export function art(card, colors) {
  const key = JSON.stringify([card.name, colors, card.types, card.keywords.includes("flying")]);
  const picture = drawn.get(key) ?? draw(card, colors);
  drawn.set(key, picture);
  return picture.cloneNode(true);
}

/**
 * @param {Card} card
 * @param {string[]} colors
 */
function draw(card, colors) {
  const roll = dice(card.name);
  const [sky, ground] = [palette(colors[0], roll), palette(colors.at(-1), roll)];
  const is = (/** @type {string} */ type) => card.types.includes(type);
  const shapes = backdrop(roll, sky, is("Instant") || is("Sorcery") || is("Enchantment") ? 22 : 56);
  if (is("Land") || is("Creature") || is("Planeswalker")) shapes.push(...landscape(roll, ground, colors.at(-1)));
  if (is("Creature") || is("Planeswalker")) shapes.push(...figure(roll, ground, card.keywords.includes("flying")));
  else if (is("Artifact")) shapes.push(...gears(roll, ground));
  else if (is("Enchantment")) shapes.push(...circle(roll, ground));
  else if (!is("Land")) shapes.push(...burst(roll, ground));
  return svg("svg", { class: "art", viewBox: "0 0 100 70", preserveAspectRatio: "xMidYMid slice" }, shapes);
}

/**
 * @param {string} seed
 * @returns {Dice}
 */
function dice(seed) {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261);
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * (state >>> 8)) / 2 ** 24;
  };
}

/**
 * @param {string | undefined} color
 * @param {Dice} roll
 * @returns {Palette}
 */
function palette(color, roll) {
  const [hue, saturation] = TINTS[color ?? "none"] ?? [0, 0];
  const shift = roll(-14, 14);
  return (lightness) => `hsl(${hue + shift + (hue < 60 ? 0.35 : -0.5) * (lightness - 45)} ${saturation}% ${lightness}%)`;
}

/**
 * @param {number[][]} points
 * @param {string} fill
 */
function polygon(points, fill) {
  return svg("polygon", { points: points.flat().map((number) => number.toFixed(1)).join(" "), fill });
}

/**
 * Points around a center.
 * @param {number} count
 * @param {(index: number) => number} radius
 */
function around(count, radius, [x, y] = [50, 35], turn = 0) {
  return Array.from({ length: count }, (_, index) => {
    const [angle, reach] = [turn + (index * 2 * Math.PI) / count, radius(index)];
    return [x + reach * Math.sin(angle), y - reach * Math.cos(angle)];
  });
}

/**
 * A sky that brightens toward a sun.
 * @param {Dice} roll
 * @param {Palette} paint
 * @param {number} lightness
 */
function backdrop(roll, paint, lightness) {
  const [cx, cy] = lightness < 40 ? [50, 35] : [roll(18, 82), roll(14, 28)];
  const radii = [130, 56, 40, 27, 17, roll(6, 10)];
  return radii.map((r, ring) => svg("circle", { cx, cy, r, fill: paint(lightness + ring * (ring === 5 ? 7.5 : 5)) }));
}

/**
 * @param {Dice} roll
 * @param {Palette} paint
 * @param {string | undefined} color
 */
function landscape(roll, paint, color) {
  /** @type {Record<string, [step: number, height: (index: number, phase: number) => number]>} */
  const terrains = {
    red: [11, (index) => (index % 2 ? roll(12, 28) : roll(0, 8))],
    green: [4, (index) => (index % 2 ? roll(9, 20) : roll(0, 4))],
    blue: [2, (index, phase) => 4 - 5 * Math.abs(Math.sin(index / 3 + phase))],
    black: [2, (index) => (roll(0, 1) < 0.13 ? roll(10, 30) : index % 2)],
    white: [4, (index, phase) => 4 * Math.sin(index / 5 + phase)],
  };
  const [step, height] = terrains[color ?? ""] ?? [7, (index) => (index % 4 < 2 ? roll(9, 13) : 0)];
  return [0, 1, 2].map((layer) => {
    const phase = roll(0, 6);
    const skyline = Array.from({ length: Math.ceil(120 / step) }, (_, index) => [
      index * step - phase,
      46 + layer * 9 - height(index, phase) * (1 - layer * 0.22),
    ]);
    return polygon([...skyline, [110, 70], [-10, 70]], paint(48 - layer * 11));
  });
}

/**
 * A silhouette with eyes: one half is rolled, and the other mirrors it.
 * @param {Dice} roll
 * @param {Palette} paint
 * @param {boolean} hasWings
 */
function figure(roll, paint, hasWings) {
  const mirrored = (/** @type {[number, number][]} */ half, /** @type {string} */ fill) =>
    polygon([...half.map(([x, y]) => [50 + x, y]), ...half.map(([x, y]) => [50 - x, y]).reverse()], fill);
  const [head, brow, shoulder] = [roll(7, 12), roll(20, 26), roll(18, 30)];
  const [span, slant] = [roll(38, 50), roll(0, 2.5)];
  const wings = mirrored(
    [[0, 50], [span * 0.45, roll(16, 28)], [span, roll(6, 14)], [span - 6, 30], [span - 1, 36], [span - 13, 42], [span - 10, 51], [0, 60]],
    paint(19),
  );
  const body = mirrored(
    [
      [0, brow - roll(0, 7)], [head * 0.5, brow - 1], [head + roll(-3, 9), brow - roll(2, 17)], [head, brow + 5],
      [head + roll(0, 5), brow + 10], [head * 0.7, brow + 19], [shoulder * 0.7, brow + 21], [shoulder + roll(-2, 6), brow + roll(12, 24)],
      [shoulder, brow + 30], [shoulder + roll(-4, 6), 71], [0, 71],
    ],
    paint(10),
  );
  const eyes = [-1, 1].map((side) => {
    const corners = [[2, 10], [head * 0.72, 8.5 - slant], [head * 0.55, 12]];
    return polygon(corners.map(([x = 0, y = 0]) => [50 + side * x, brow + y]), paint(88));
  });
  const emblem = polygon(around(2 * Math.floor(roll(2, 6)), (index) => (index % 2 ? 2.5 : 6), [50, brow + 31]), paint(42));
  return [...(hasWings ? [wings] : []), body, ...eyes, emblem];
}

/**
 * @param {Dice} roll
 * @param {Palette} paint
 */
function burst(roll, paint) {
  const rays = 2 * Math.floor(roll(5, 11));
  return [46, 30, 15].map((reach, layer) => {
    const radius = (/** @type {number} */ index) => reach * (index % 2 ? roll(0.2, 0.35) : roll(0.6, 1.15));
    return polygon(around(rays, radius, [50, 35], roll(0, 1)), paint(58 + layer * 17));
  });
}

/**
 * @param {Dice} roll
 * @param {Palette} paint
 */
function circle(roll, paint) {
  const corners = Math.floor(roll(3, 7));
  const stars = [0, Math.PI / corners].map((turn) => polygon(around(corners, () => 24, [50, 35], turn), "none"));
  const rings = [24, 29].map((r) => svg("circle", { cx: 50, cy: 35, r, "stroke-dasharray": r > 24 ? `${roll(1, 6)} 2` : "" }));
  return [svg("g", { fill: "none", stroke: paint(84), "stroke-width": 1.1 }, [...stars, ...rings])];
}

/**
 * @param {Dice} roll
 * @param {Palette} paint
 */
function gears(roll, paint) {
  const gear = (/** @type {number} */ cx, /** @type {number} */ cy, /** @type {number} */ r, /** @type {number} */ lightness) => [
    polygon(around(4 * Math.floor(roll(7, 12)), (index) => (index % 4 < 2 ? r : r * 0.78), [cx, cy]), paint(lightness)),
    svg("circle", { cx, cy, r: r * 0.36, fill: `hsl(${roll(0, 360)} 60% 62%)` }),
  ];
  return [...gear(roll(14, 26), roll(40, 60), 17, 38), ...gear(roll(74, 86), roll(12, 56), 14, 34), ...gear(50, 35, 25, 20)];
}
