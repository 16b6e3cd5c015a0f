// Moving the focus with the arrow keys, to what lies that way on the screen.

/** @type {Record<string, [x: number, y: number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * What matches a selector and is drawn.
 * @param {ParentNode} within
 * @param {string} selector
 */
export function visible(within, selector) {
  return [...within.querySelectorAll(selector)]
    .filter((it) => it instanceof HTMLElement)
    .filter((it) => it.checkVisibility({ visibilityProperty: true }));
}

/**
 * Acts on an arrow key, and on no other.
 * @param {KeyboardEvent} event
 * @param {ParentNode} within
 * @param {string} selector What can get the focus.
 */
export function followArrow(event, within, selector = "button:enabled") {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const buttons = visible(within, selector);
  const from = document.activeElement;
  if (!from || from === document.body) return buttons[0]?.focus();
  const start = from.getBoundingClientRect();
  const ways = buttons
    .filter((to) => to !== from)
    .map((to) => ({ to, length: distance(start, to.getBoundingClientRect(), direction) }))
    .filter(({ length }) => length < Infinity);
  ways.sort((one, other) => one.length - other.length)[0]?.to.focus();
}

/**
 * How far one box is from another in a direction, or infinity if it does not lie that way. Left and right keep to a
 * row, and up and down go to the next row before they mind the column.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {[x: number, y: number]} direction
 */
function distance(from, to, [x, y]) {
  const across = to.x + to.width / 2 - (from.x + from.width / 2);
  const down = to.y + to.height / 2 - (from.y + from.height / 2);
  const isSameRow = Math.abs(down) < Math.max(from.height, to.height) / 2;
  if (x !== 0) return isSameRow && across * x > 1 ? across * x : Infinity;
  return !isSameRow && down * y > 0 ? down * y + Math.abs(across) / 12 : Infinity;
}
