// Cards, drawn from their own text.

import { art } from "./art.js";
import { html } from "./dom.js";
import { symbol, withSymbols } from "./symbols.js";

/** @import { Card, GameObject } from "./api.js" */

const COLORS = [
  { color: "white", letter: "W", land: "Plains" },
  { color: "blue", letter: "U", land: "Island" },
  { color: "black", letter: "B", land: "Swamp" },
  { color: "red", letter: "R", land: "Mountain" },
  { color: "green", letter: "G", land: "Forest" },
];

/**
 * A land is framed in the colors of the mana that it makes.
 * @param {Card} card
 */
function hues(card) {
  if (card.colors.length > 0 || !card.types.includes("Land"))
    return COLORS.filter((it) => card.colors.includes(it.color));
  const made = card.text.match(/Add [^.]*/g)?.join() ?? "";
  return COLORS.filter((it) => card.type_line.split(" ").includes(it.land) || made.includes(`{${it.letter}}`));
}

/** @param {GameObject} object */
export function title(object) {
  return object.card?.name || (object.is_face_down ? "Face-down card" : "Unknown card");
}

/**
 * A line that is made smaller to fit its bar.
 * @param {string} text
 * @param {number} scale
 */
function squeezed(text, scale) {
  const element = html("span", "name", [text]);
  element.style.fontSize = `${Math.max(0.55, Math.min(1, scale))}em`;
  return element;
}

/**
 * @param {Card} card
 * @param {string} className
 * @param {(Node | false)[]} below What goes under the picture.
 */
function framed(card, className, below) {
  const colors = hues(card).map((it) => it.color);
  const cost = className === "full" && html("span", "cost", withSymbols(card.cost));
  const name = squeezed(card.name || "Face down", cost ? (21 - 2.1 * cost.childElementCount) / card.name.length : 1);
  const frame = html("div", "frame", [html("div", "bar", [name, cost]), art(card, colors), ...below]);
  const edges = colors.length > 2 ? ["gold"] : colors.length > 0 ? colors : ["none"];
  frame.style.setProperty("--left", `var(--frame-${edges[0]})`);
  frame.style.setProperty("--right", `var(--frame-${edges.at(-1)})`);
  return html("div", `card ${className}`, [frame]);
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
 * @param {GameObject | null} permanent
 */
function corner(card, permanent) {
  if (!card.size) {
    const shown = cornerCounter(card);
    const count = permanent ? permanent.counters.find(([kind]) => kind === shown)?.[1] : card[shown];
    return typeof count === "number" && html("div", `corner ${shown}`, [String(count)]);
  }
  if (!permanent) return html("div", "corner", [card.printed_size ?? card.size.join("/")]);
  const printed = card.printed_size?.split("/").map(Number) ?? [];
  const [power, toughness] = card.size.map((number, index) => {
    const change = number - (printed[index] ?? number);
    return html("span", change > 0 ? "raised" : change < 0 ? "lowered" : "", [String(number)]);
  });
  return html("div", "corner", [power, "/", toughness]);
}

/**
 * The whole card, with its rules text.
 * @param {Card} card
 * @param {GameObject | null} permanent
 */
export function fullCard(card, permanent = null) {
  const lines = card.text.split("\n").filter(Boolean);
  const weight = lines.reduce((sum, line) => sum + line.length + 18, card.size ? 14 : 0);
  const isBasic =
    card.types.includes("Basic") && hues(card).length > 0 && lines.every((line) => /^\(?\{T\}: Add/.test(line));
  const content = isBasic
    ? hues(card).map((it) => symbol(it.letter))
    : lines.map((line) => html("p", "", withSymbols(line)));
  const rules = html("div", isBasic ? "rules basic" : "rules", content);
  if (!isBasic) rules.style.fontSize = `${Math.min(1, Math.sqrt(125 / weight))}em`;
  const typeLine = html("div", "bar type", [squeezed(card.type_line, 29 / card.type_line.length)]);
  return framed(card, "full", [typeLine, rules, corner(card, permanent)]);
}

export function cardBack() {
  return html("div", "card full back");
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
 */
export function tile(object) {
  const card = object.card;
  if (!card) return cardBack();
  const element = framed(card, "tile", [
    card.keywords.length > 0 && html("div", "keywords", [card.keywords.join(", ")]),
    corner(card, object),
  ]);
  const state = object.is_tapped
    ? symbol("T")
    : object.is_summoning_sick && html("span", "asleep", ["z", html("sup", "", ["z"])]);
  element.append(badges(object), html("div", "state", [state]));
  element.classList.toggle("tapped", object.is_tapped);
  element.classList.toggle("token", object.is_token);
  return element;
}
