// Cards. The server draws them, and the page adds what must be read at any size: a tile's name, size and state.

import { html } from "../dom.js";
import { symbol, withSymbols } from "../symbols.js";
import { title } from "./choosing.js";
import { badge, combatNotes, cornerCounter, fullNotes, objectNotes } from "./notes.js";

/**
 * @import { Card, GameObject, Pictures } from "../api.js"
 * @import { Choosing, Pile } from "./choosing.js"
 * @import { Child } from "../dom.js"
 */

/**
 * @param {HTMLElement} element
 * @param {string} path
 */
function pictured(element, path) {
  element.style.backgroundImage = `url(picture/${path})`;
  return element;
}

/**
 * Lays an object's art behind an element, if it is known.
 * @param {HTMLElement} element
 * @param {GameObject} object
 * @param {Pictures} pictures
 */
export function illustrated(element, object, pictures) {
  const key = pictures[object.id ?? 0]?.tile;
  const [color, another] = object.card?.colors ?? [];
  element.dataset.frame = another
    ? "gold"
    : (color?.toLowerCase() ?? (object.card?.types.includes("Land") ? "land" : ""));
  if (key && (object.card?.name || !object.is_face_down)) return pictured(element, `tile/${key}`);
  element.classList.add("back");
  return element;
}

/**
 * The whole card, as it is now. Its words are there too, unseen, for screen readers and for finding.
 * @param {GameObject} object
 * @param {Pictures} pictures
 */
export function fullCard({ id, card, other_faces }, pictures) {
  const key = pictures[id ?? 0]?.sides[0];
  if (!card || !key) return html("div", "card full back");
  const words = [card, ...other_faces].flatMap((it) => [it.name, it.cost, it.type_line, it.text, it.size?.join("/")]);
  return pictured(html("div", "card full", [html("p", "unseen", [words.filter(Boolean).join("\n")])]), `card/${key}`);
}

/**
 * Power and toughness, loyalty or defense.
 * @param {Card} card
 * @param {GameObject} object
 */
function corner(card, object) {
  const kind = cornerCounter(card);
  if (kind) {
    const count = object.counters.find(([it]) => it === kind)?.[1] ?? card[kind];
    return count !== null && html("div", `corner ${kind}`, [String(count)]);
  }
  if (!card.size) return null;
  const printed = card.printed_size?.split("/").map(Number) ?? [];
  const [power, toughness] = card.size.map((number, index) => {
    const change = number - (printed[index] ?? number);
    return html("span", change > 0 ? "raised" : change < 0 ? "lowered" : "", [String(number)]);
  });
  return html("div", "corner", [power, "/", toughness]);
}

/** @param {Card | null} card */
function keywords(card) {
  return card?.keyword_abilities.map(({ name }) => badge({ text: name, kind: "keyword" })) ?? [];
}

/**
 * A permanent, or a pile of like ones, small enough for a crowded battlefield.
 * @param {Pile} pile
 * @param {Choosing} choosing
 */
export function tile(pile, choosing) {
  const [object] = pile;
  const { card, number, is_tapped, is_summoning_sick } = object;
  // Its shape says that it is a token.
  const name = (object.is_token ? card?.name.replace(/ Token$/, "") : card?.name) || "Face down";
  const isNumbered = number && pile.length === 1 && (card?.size || choosing.marks(object.id).length > 0);
  const notes = [...combatNotes(pile, choosing), ...objectNotes(object, choosing)];
  const state = is_tapped ? symbol("T") : is_summoning_sick && html("span", "asleep", ["z", html("sup", "", ["z"])]);
  const element = html("div", "card tile", [
    html("div", "name", [isNumbered ? html("i", "", [`#${number} `]) : null, name]),
    html("div", "notes", [state && html("span", "state", [state]), ...notes.map(badge), ...keywords(card)]),
    card && corner(card, object),
  ]);
  element.classList.toggle("tapped", is_tapped);
  element.classList.toggle("token", object.is_token);
  return handle(pile, illustrated(element, object, choosing.pictures), choosing);
}

/**
 * A card in hand. Its rules would be too small to read, so it shows what it is and costs in the page's own type.
 * @param {Pile} pile
 * @param {Choosing} choosing
 * @param {string} [origin] Where it is, if not in the hand.
 */
export function heldCard(pile, choosing, origin) {
  const [object] = pile;
  const { card, other_faces, layout } = object;
  const hasTwoSpells = layout !== null && ["Split", "Modal", "Adventure", "Omen"].includes(layout);
  const faces =
    layout === "Split" && other_faces.length > 1 ? other_faces : [card, ...(hasTwoSpells ? other_faces : [])];
  const names = faces.flatMap((face) => [
    html("div", "name", [face?.name ?? title(object)]),
    face?.cost && html("div", "cost", withSymbols(face.cost)),
  ]);
  const notes = objectNotes({ ...object, castable_by: null, is_commander: false }, choosing);
  const type = card?.types.filter((it) => !["Legendary", "Basic", "Snow"].includes(it)).at(-1);
  const element = html("div", "card tile held-card", [
    ...names,
    html("div", "notes", [
      origin && badge({ text: origin, short: origin.split(" ")[0], kind: "title" }),
      ...notes.map(badge),
      ...keywords(card),
    ]),
    html("div", "type", [type]),
    card && corner(card, object),
  ]);
  return handle(pile, illustrated(element, object, choosing.pictures), choosing);
}

/**
 * A whole card outside the battlefield.
 * @param {Pile} pile
 * @param {Choosing} choosing
 */
export function looseCard(pile, choosing) {
  const card = fullCard(pile[0], choosing.pictures);
  card.append(html("div", "notes", objectNotes(pile[0], choosing).map(badge)));
  return handle(pile, card, choosing);
}

/**
 * Wraps a drawing in the button that stands for what it shows.
 * @param {Pile} pile
 * @param {Child} drawing
 * @param {Choosing} choosing
 */
export function handle(pile, drawing, choosing) {
  const [object] = pile;
  const marks = new Set(pile.flatMap((it) => choosing.marks(it.id)));
  const element = html("button", ["object", ...marks].join(" "), [
    drawing,
    pile.length > 1 && html("span", "count", [`×${pile.length}`]),
  ]);
  element.ariaLabel = title(object);
  element.ariaDescription = [
    pile.length > 1 && `${pile.length} alike`,
    object.card?.cost,
    object.card?.type_line,
    object.card?.size?.join("/"),
    ...fullNotes(object, choosing).map((it) => it.text),
    object.card?.text,
  ]
    .filter(Boolean)
    .join(". ");
  // Tab goes from choice to choice. The arrow keys reach the rest.
  element.tabIndex = marks.has("lit") ? 0 : -1;
  if (choosing.declaration?.fighters.has(object.id ?? 0)) {
    element.ariaPressed = String(pile.some((it) => choosing.declaration?.isEngaged(it.id ?? 0)));
    element.toggleAttribute("data-repeats", pile.length > 1);
  }
  if (object.id !== null) {
    element.dataset.key = element.dataset.id = String(object.id);
    element.dataset.ids = pile.map((it) => it.id).join(" ");
  }
  return element;
}

/**
 * Wraps a second drawing of an object, which is there only to be read.
 * @param {GameObject} object
 * @param {Child} drawing
 */
export function readingButton(object, drawing) {
  const element = Object.assign(html("button", "object", [drawing]), { tabIndex: -1 });
  element.dataset.reads = String(object.id);
  return element;
}

/** The classes that make room on a tile, each giving up more than the one before. The last says that some is hidden. */
const ECONOMIES = ["short-notes", "short-keywords", "short-name", "overfull"];

/**
 * Shortens what the tiles have no room for.
 * @param {HTMLElement} within
 */
export function fitNotes(within) {
  let tiles = [...within.querySelectorAll(".tile")];
  const overflows = (/** @type {Element} */ it, /** @type {string} */ parts) =>
    [...it.querySelectorAll(parts)].some(
      (one) => one.scrollHeight > one.clientHeight + 2 || one.scrollWidth > one.clientWidth,
    );
  for (const it of tiles.filter((one) => overflows(one, ".name"))) it.classList.add("long-name");
  for (const economy of ECONOMIES) {
    tiles = tiles.filter((it) => overflows(it, ".notes, .badge"));
    for (const it of tiles) it.classList.add(economy);
  }
}
