// Cards. The server draws them, and the page adds what must be read at any size: a tile's name, size and state.

import { html } from "./dom.js";
import { symbol } from "./symbols.js";

/** @import { Card, GameObject, Pictures } from "./api.js" */

/** @param {GameObject} object */
export function title(object) {
  return object.card?.name || (object.is_face_down ? "Face-down card" : "Unknown card");
}

/**
 * @param {HTMLElement} element
 * @param {string} path
 */
function pictured(element, path) {
  element.style.backgroundImage = `url(picture/${path})`;
  return element;
}

/**
 * The whole card, as it is now. Its words are there too, unseen, for screen readers and for finding.
 * @param {GameObject} object
 * @param {Pictures} pictures
 */
export function fullCard({ id, card, other_faces }, pictures) {
  const key = pictures[id ?? 0]?.sides[0];
  if (!card || !key) return cardBack();
  const words = [card, ...other_faces].flatMap((it) => [it.name, it.cost, it.type_line, it.text, it.size?.join("/")]);
  return pictured(html("div", "card full", [html("p", "unseen", [words.filter(Boolean).join("\n")])]), `card/${key}`);
}

/**
 * The faces that do not show on its card.
 * @param {GameObject} object
 * @param {Pictures} pictures
 */
export function otherSides({ id }, pictures) {
  return (pictures[id ?? 0]?.sides.slice(1) ?? []).map((key) => pictured(html("div", "card full"), `card/${key}`));
}

function cardBack() {
  return html("div", "card full back");
}

/**
 * The kind of counter that a card with no power and toughness shows in its corner.
 * @param {Card | null} card
 */
function cornerCounter(card) {
  return card?.types.includes("Battle") ? "defense" : "loyalty";
}

/**
 * Power and toughness, loyalty or defense.
 * @param {Card} card
 * @param {GameObject} permanent
 */
function corner(card, permanent) {
  if (!card.size) {
    const shown = cornerCounter(card);
    const count = permanent.counters.find(([kind]) => kind === shown)?.[1];
    return typeof count === "number" && html("div", `corner ${shown}`, [String(count)]);
  }
  const printed = card.printed_size?.split("/").map(Number) ?? [];
  const [power, toughness] = card.size.map((number, index) => {
    const change = number - (printed[index] ?? number);
    return html("span", change > 0 ? "raised" : change < 0 ? "lowered" : "", [String(number)]);
  });
  return html("div", "corner", [power, "/", toughness]);
}

/**
 * What has happened to an object, in a few words each.
 * @param {GameObject} object
 */
export function badges(object) {
  const counters = object.counters.filter(([kind]) => kind !== cornerCounter(object.card) || object.card?.size);
  return html("div", "badges", [
    object.is_commander && html("span", "badge", ["Commander"]),
    object.goaded_by.length > 0 && html("span", "badge", ["Goaded"]),
    object.protector && html("span", "badge", [object.protector === "A" ? "You protect" : "They protect"]),
    ...object.locked_doors.map((door) => html("span", "badge", [`Locked: ${door}`])),
    object.is_prepared && html("span", "badge", ["Prepared"]),
    object.castable_by && html("span", "badge", [object.castable_by === "A" ? "Yours to play" : "Theirs to play"]),
    ...object.merged_with.map((name) => html("span", "badge", [`With ${name}`])),
    object.damage > 0 && html("span", "badge damage", [`${object.damage} damage`]),
    ...counters.map(([kind, count]) => html("span", "badge", [`${count} × ${kind}`])),
    ...[...object.choices, ...object.standing].map((words) => html("span", "badge", [words])),
    object.x !== null && html("span", "badge", [`X = ${object.x}`]),
    object.underside && html("span", "badge", [object.underside.name]),
  ]);
}

/**
 * A permanent, small enough for a crowded battlefield.
 * @param {GameObject} object
 * @param {Pictures} pictures
 */
export function tile(object, pictures) {
  const [card, key] = [object.card, pictures[object.id ?? 0]?.tile];
  if (!card || !key) return cardBack();
  const frame = html("div", "frame", [
    html("div", "name", [card.name || "Face down"]),
    card.keywords.length > 0 && html("div", "keywords", [card.keywords.join(", ")]),
    corner(card, object),
  ]);
  const element = html("div", "card tile", [pictured(frame, `tile/${key}`)]);
  const state = object.is_tapped
    ? symbol("T")
    : object.is_summoning_sick && html("span", "asleep", ["z", html("sup", "", ["z"])]);
  element.append(badges(object), html("div", "state", [state]));
  element.classList.toggle("tapped", object.is_tapped);
  element.classList.toggle("token", object.is_token);
  return element;
}
