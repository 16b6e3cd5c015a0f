// The largest tiles at which a player's permanents all fit their part of the table.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {object} Fit
 * @property {Size} front The creatures'.
 * @property {Size} back That of the lands and the rest.
 * @property {boolean} isBackOneRow
 * @property {boolean} isOneFlow The two share their rows.
 */

/** As in seats.css. */
const GAP = 5;
/** The smallest that a finger can hit, and that hold a name and a size. */
const SMALLEST = { width: 54, height: 44 };
/** Narrower tiles are hard to read. */
export const CRAMPED_WIDTH = 74;
/** A narrow field gets no wider tiles, or it would be a single column. */
const COMFORTABLE_WIDTH = 102;

const area = (/** @type {Size} */ { width, height }) => width * height;

/** @type {Size[]} From the best. A tile gets squat before it gets narrow, since its name needs the width. */
const SIZES = Array.from({ length: 24 }, (_, step) => SMALLEST.width + 4 * step)
  .flatMap((width) => [1.06, 0.95, 0.85, 0.75].map((shape) => ({ width, height: Math.round(width * shape) })))
  .sort((one, other) => area(other) - area(one));

/**
 * If they do not fit even at the smallest size, that is the one, and the field scrolls.
 * @param {Size} room
 * @param {number} front How many tiles.
 * @param {number} back
 * @returns {Fit}
 */
export function fit(room, front, back) {
  const across = (/** @type {Size} */ size) => Math.max(Math.floor((room.width + GAP) / (size.width + GAP)), 1);
  // An empty row keeps its place, so that the first creature moves nothing.
  const needed = (/** @type {number} */ count, /** @type {Size} */ size) =>
    Math.max(Math.ceil(count / across(size)), 1) * (size.height + GAP);
  const sizes = SIZES.filter((it) => it.width <= Math.max(room.width / 3, COMFORTABLE_WIDTH));
  const behind = (/** @type {Size} */ size) => ({
    width: Math.max(Math.round(size.width * 0.84), SMALLEST.width),
    height: Math.max(Math.round(size.height * 0.66), SMALLEST.height),
  });
  const apart = sizes.find((it) => needed(front, it) + needed(back, behind(it)) - GAP <= room.height);
  const mixed = sizes.find((it) => needed(front + back, it) - GAP <= room.height) ?? SMALLEST;
  // Rows of their own are worth a good deal of size, but not tiles that are hard to read.
  if (apart && (apart.width >= CRAMPED_WIDTH || 2 * area(apart) > area(mixed))) {
    return { front: apart, back: behind(apart), isBackOneRow: back <= across(behind(apart)), isOneFlow: false };
  }
  return { front: mixed, back: mixed, isBackOneRow: false, isOneFlow: true };
}
