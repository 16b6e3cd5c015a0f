// Cards outside a game: their pictures, the buttons that they are, and reading them. The types mirror src/builder.

import { fill, html } from "../dom.js";
import { followArrow } from "../focus.js";
import { isTouch } from "../guard.js";
import { showMenu } from "../overlay.js";
import { withSymbols } from "../symbols.js";

/**
 * @import { MenuItem } from "../overlay.js"
 *
 * @typedef {object} CardInfo
 * @property {string} name
 * @property {string} mana_cost
 * @property {number} cmc
 * @property {string} type_line
 * @property {string[]} types Those of its front.
 * @property {string[]} colors As letters.
 * @property {string[]} color_identity
 * @property {string} makes The letters of the mana that it can add.
 * @property {string | null} rarity
 * @property {string | null} unfinished
 * @property {{mana_cost: string, oracle_text: string}[]} faces
 * @property {string[]} pictures The keys of its front and of any back.
 *
 * @typedef {object} Item Some copies of a card, and what can be done with them.
 * @property {string} name
 * @property {CardInfo | undefined} card A name in a pasted list can be no card's.
 * @property {number} count
 * @property {MenuItem[]} actions A click does the first, and a click with Shift the second.
 * @property {boolean} [isFaulty]
 * @property {boolean} [stays] Whether it is still there after a click, so that it can be clicked again.
 * @property {string} [note]
 */

export const isLand = (/** @type {CardInfo | undefined} */ card) => card?.types.includes("Land") ?? false;
export const isCreature = (/** @type {CardInfo | undefined} */ card) => card?.types.includes("Creature") ?? false;

/**
 * A side of a card. Its container sets `--width`.
 * @param {CardInfo} card
 */
export function printedCard(card, side = 0) {
  const picture = html("img", "printed");
  const words = [card.name, card.mana_cost, card.type_line, ...card.faces.map((face) => face.oracle_text)];
  Object.assign(picture, { alt: side === 0 ? words.filter(Boolean).join("\n") : "Its back", loading: "lazy" });
  picture.draggable = false;
  picture.src = `picture/card/${card.pictures[side]}`;
  // `patch` would otherwise leave another card's picture in view until this one has come.
  picture.dataset.key = card.pictures[side];
  return picture;
}

/** @param {CardInfo | undefined} card */
export function bothSides(card) {
  return card?.pictures.map((_, side) => printedCard(card, side)) ?? [];
}

/**
 * A finger cannot point, so it gets the card to read, over its actions.
 * @param {Item} item
 * @param {"picture" | "bar" | "both"} look A bar has its name in letters that can be read at any size.
 */
export function cardButton(item, look) {
  const { name, card, count, actions, note } = item;
  const copies = count > 1 && html("span", "copies", [`×${count}`]);
  const hasBar = look !== "picture" || !card;
  const cost = html("span", "cost", withSymbols(card?.faces[0]?.mana_cost ?? ""));
  const value = card && !isLand(card) && html("span", "value", [String(card.cmc)]);
  const bar = html("span", "bar", [html("span", "name", [name]), copies, cost, value]);
  const element = html("button", "copy", [look !== "bar" && card && printedCard(card), hasBar ? bar : copies]);
  if (note) element.append(html("span", "note", [note]));
  Object.assign(element, { type: "button", tabIndex: -1, ariaLabel: name });
  element.ariaDescription = [count > 1 && `${count} copies`, note, actions[0]?.label].filter(Boolean).join(". ");
  Object.assign(element.dataset, { key: name, name, rarity: card?.rarity ?? "common" });
  const tints = (card?.colors.length ?? 0) > 2 ? ["M"] : card?.colors.length ? card.colors : [isLand(card) ? "L" : "C"];
  element.style.setProperty("--from", `var(--tint-${tints[0]})`);
  element.style.setProperty("--to", `var(--tint-${tints.at(-1)})`);
  element.classList.toggle("faulty", item.isFaulty ?? false);
  element.toggleAttribute("data-repeats", item.stays ?? false);
  element.onclick = (event) => {
    const anchor = event.target instanceof Element ? event.target.closest("button") : null;
    if (!anchor) return;
    if (isTouch()) showMenu(anchor, actions, bothSides(card));
    else if (event.type === "contextmenu" && actions.length > 0) showMenu(anchor, actions);
    else ((event.shiftKey && actions[1]) || actions[0])?.run();
  };
  return element;
}

/**
 * Shows the card that is pointed at, or has the focus, anywhere in a screen.
 * @param {HTMLElement} screen
 * @param {(name: string) => CardInfo | undefined} find
 */
export function cardReader(screen, find) {
  const element = html("div", "reader", [html("p", "hint", ["Point at a card to read it."])]);
  /** @param {CardInfo | undefined} card */
  const show = (card) => {
    if (!card || element.dataset.shown === card.pictures[0]) return;
    element.dataset.shown = card.pictures[0];
    fill(element, [...bothSides(card), card.unfinished && html("p", "fault", [`Unfinished: ${card.unfinished}`])]);
  };
  for (const kind of ["pointerover", "focusin"]) {
    screen.addEventListener(kind, ({ target }) => {
      const name = target instanceof Element && target.closest("[data-name]")?.getAttribute("data-name");
      if (name) show(find(name));
    });
  }
  return { element, show };
}

/**
 * A scrolling place for cards. Tab stops in it once, and the arrow keys move within it.
 * @param {string} className
 * @param {string} label
 */
export function cardPane(className, label) {
  const element = Object.assign(html("div", `cards ${className}`), { role: "group", ariaLabel: label });
  const buttons = () => [...element.querySelectorAll("button")];
  let place = 0;
  const markStop = () => {
    place = Math.max(0, Math.min(place, buttons().length - 1));
    buttons().forEach((it, index) => (it.tabIndex = index === place ? 0 : -1));
  };
  element.addEventListener("keydown", (event) => followArrow(event, element));
  element.addEventListener("focusin", ({ target }) => {
    place = buttons().findIndex((it) => it === target);
    markStop();
  });
  element.addEventListener("contextmenu", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button?.matches(".copy")) return;
    event.preventDefault();
    button.onclick?.(/** @type {PointerEvent} */ (event));
  });
  return {
    element,
    /**
     * Runs what redraws it. If the card with the focus goes, the one that takes its place gets that.
     * @param {() => void} redraw
     */
    keepingFocus(redraw) {
      const hadFocus = element.contains(document.activeElement);
      redraw();
      const focused = buttons().findIndex((it) => it === document.activeElement);
      if (focused >= 0) place = focused;
      markStop();
      if (hadFocus && focused < 0) buttons()[place]?.focus({ preventScroll: true });
    },
  };
}
