// A picture for any card, made from its name, colors and types. One card always gets the same picture.

import { svg } from "./dom.js";

/**
 * @import { Card } from "./api.js"
 * @typedef {(low: number, high: number) => number} Dice
 * @typedef {(lightness: number) => string} Palette
 */

/** @type {Record<string, [hue: number, saturation: number]>} */
const TINTS = { white: [44, 62], blue: [207, 66], black: [278, 22], red: [12, 72], green: [122, 38], none: [205, 10] };

/** Two subtypes are usually a race and a class. */
const PEOPLE = /— (\S+ \S|Human|Elf|Giant|Soldier|Knight|Warrior|Wizard|Cleric|Zombie|Vampire)/;

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * @param {Card} card
 * @param {string[]} colors
 */
export function art(card, colors) {
  const key = JSON.stringify([card.name, colors, card.type_line, card.keywords.includes("flying")]);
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
  if (is("Land") || ["Creature", "Planeswalker", "Battle"].some(is))
    shapes.push(...landscape(roll, ground, colors.at(-1)));
  const flies = card.keywords.includes("flying");
  // A large white flier is usually an angel.
  const isPerson =
    PEOPLE.test(card.type_line) || (flies && colors[0] === "white" && parseInt(card.printed_size ?? "") > 2);
  if (flies) shapes.push(wings(roll, ground));
  if (is("Planeswalker") || (is("Creature") && isPerson)) shapes.push(...person(roll, ground));
  else if (is("Creature")) shapes.push(...beast(roll, ground));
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
  return (lightness) =>
    `hsl(${hue + shift + (hue < 60 ? 0.35 : -0.5) * (lightness - 45)} ${saturation}% ${lightness}%)`;
}

/**
 * @param {number[][]} points
 * @param {string} fill
 */
function polygon(points, fill) {
  return svg("polygon", {
    points: points
      .flat()
      .map((number) => number.toFixed(1))
      .join(" "),
    fill,
  });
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
 * A shape from the outline of its right half, written as "x y, x y, …" from the middle of the picture.
 * @param {string} half
 * @param {string} fill
 */
function mirrored(half, fill) {
  const points = half.split(",").map((point) => point.trim().split(" ").map(Number));
  const side = (/** @type {number} */ sign) => points.map(([x = 0, y = 0]) => [50 + sign * x, y]);
  return polygon([...side(1), ...side(-1).reverse()], fill);
}

/**
 * @param {Dice} roll
 * @param {Palette} paint
 */
function wings(roll, paint) {
  const span = roll(38, 50);
  const feathers = `${span - 6} 30, ${span - 1} 36, ${span - 13} 42, ${span - 10} 51`;
  return mirrored(`0 50, ${span * 0.45} ${roll(16, 28)}, ${span} ${roll(6, 14)}, ${feathers}, 0 60`, paint(22));
}

/**
 * A cloaked figure with a staff, a spear or a sword.
 * @param {Dice} roll
 * @param {Palette} paint
 */
function person(roll, paint) {
  const [dark, shoulder, top] = [paint(10), roll(10, 16), roll(8, 16)];
  const hand = (roll(0, 1) < 0.5 ? -1 : 1) * roll(20, 26);
  const hat = pick(roll, [
    "0 7, 5 20, 12 23, 0 24",
    "0 14, 6 19, 9 30, 0 33",
    "0 17, 5 18, 10 11, 7 24, 0 24",
    "0 9, 2 17, 6 21, 0 24",
  ]);
  const blade = pick(roll, [
    "0 -5, 3 4, 0 9",
    "0 -4, 2 0, 2 24, 6 25, 6 27, 0 27",
    "0 0, 4 4, 0 8",
    "0 3, 7 -1, 9 5, 7 11, 0 7",
  ]);
  const held = [mirrored(`0 4, 0.8 4, 0.8 70, 0 70`, dark), mirrored(blade, paint(92))];
  return [
    mirrored(`0 28, 3 31, ${shoulder} ${roll(32, 36)}, ${shoulder + 2} 48, ${shoulder + roll(2, 12)} 71, 0 71`, dark),
    svg("circle", { cx: 50, cy: 25, r: 6, fill: dark }),
    mirrored(hat, dark),
    mirrored(`0 25.5, 3.8 24, 3 26.5, 0 26`, paint(86)),
    mirrored(`0 40, ${shoulder - 3} 36, 2 ${roll(46, 56)}, 3 71, 0 71`, paint(32)),
    polygon(
      [
        [50, 36],
        [50 + hand * 1.08, 42],
        [50 + hand * 1.08, 47],
        [50 + hand / 3, 50],
      ],
      dark,
    ),
    svg("g", { transform: `translate(${hand} ${top})` }, held),
  ];
}

/**
 * A head with eyes, and with ears, horns or a mane.
 * @param {Dice} roll
 * @param {Palette} paint
 */
function beast(roll, paint) {
  const [dark, rx, ry, slant] = [paint(10), roll(11, 18), roll(10, 14), roll(0, 3)];
  const ears = [-1, 1].map((side) => svg("circle", { cx: 50 + side * rx * 0.8, cy: 34 - ry, r: 5, fill: dark }));
  const horns = mirrored(
    `0 30, ${rx} 24, ${rx + 6} 19, ${rx + roll(0, 12)} 6, ${rx + 12} 21, ${rx} 33, 0 36`,
    paint(86),
  );
  const mane = polygon(
    around(2 * Math.floor(roll(7, 13)), (index) => rx + (index % 2 ? 2 : 10), [50, 36]),
    paint(20),
  );
  const points = mirrored(`0 28, ${rx * 0.4} 25, ${rx + roll(-4, 9)} ${roll(7, 18)}, ${rx} 34, 0 36`, dark);
  const chin = 36 + ry + roll(0, 9);
  return [
    svg("ellipse", { cx: 50, cy: 70, rx: rx + roll(8, 20), ry: 30, fill: paint(14) }),
    ...pick(roll, [ears, [horns], [mane], [points], [mane, ...ears]]),
    svg("ellipse", { cx: 50, cy: 35, rx, ry, fill: dark }),
    mirrored(`0 36, ${rx * 0.7} 40, ${rx * 0.35} ${chin}, 0 ${chin + 1}`, dark),
    mirrored(
      `0 ${chin - 5}, ${rx * 0.3} ${chin - 6}, ${rx * 0.24} ${chin + roll(-2, 3)}, 1.5 ${chin - 4}, 0 ${chin - 4}`,
      paint(80),
    ),
    ...[-1, 1].map((side) =>
      polygon(
        [
          [50 + side * 3, 35],
          [50 + side * rx * 0.72, 33 - slant],
          [50 + side * rx * 0.5, 37],
        ],
        paint(88),
      ),
    ),
  ];
}

/**
 * @template T
 * @param {Dice} roll
 * @param {[T, ...T[]]} options
 */
function pick(roll, options) {
  return options[Math.floor(roll(0, options.length))] ?? options[0];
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
  const stars = [0, Math.PI / corners].map((turn) =>
    polygon(
      around(corners, () => 24, [50, 35], turn),
      "none",
    ),
  );
  const rings = [24, 29].map((r) =>
    svg("circle", { cx: 50, cy: 35, r, "stroke-dasharray": r > 24 ? `${roll(1, 6)} 2` : "" }),
  );
  return [svg("g", { fill: "none", stroke: paint(84), "stroke-width": 1.1 }, [...stars, ...rings])];
}

/**
 * @param {Dice} roll
 * @param {Palette} paint
 */
function gears(roll, paint) {
  const gear = (
    /** @type {number} */ cx,
    /** @type {number} */ cy,
    /** @type {number} */ r,
    /** @type {number} */ lightness,
  ) => [
    polygon(
      around(4 * Math.floor(roll(7, 12)), (index) => (index % 4 < 2 ? r : r * 0.78), [cx, cy]),
      paint(lightness),
    ),
    svg("circle", { cx, cy, r: r * 0.36, fill: `hsl(${roll(0, 360)} 60% 62%)` }),
  ];
  return [
    ...gear(roll(14, 26), roll(40, 60), 17, 38),
    ...gear(roll(74, 86), roll(12, 56), 14, 34),
    ...gear(50, 35, 25, 20),
  ];
}
