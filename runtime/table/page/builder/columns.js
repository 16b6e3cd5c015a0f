// Lays cards out: in columns by some quality, or as whole pictures.

import { html } from "../dom.js";
import { cardButton, isCreature, isLand } from "./cards.js";

/**
 * @import { CardInfo, Item } from "./cards.js"
 * @typedef {keyof typeof SORTINGS | "pictures"} Layout
 */

export const COLORS = { W: "White", U: "Blue", B: "Black", R: "Red", G: "Green" };
export const MANA_VALUES = ["0–1", "2", "3", "4", "5", "6+"];
const TYPES = ["Creature", "Planeswalker", "Battle", "Instant", "Sorcery", "Artifact", "Enchantment"];
const RARITIES = ["Mythic", "Rare", "Uncommon", "Common"];

/** @param {CardInfo} card */
export const manaValueOf = (card) => MANA_VALUES[Math.min(Math.max(card.cmc, 1), 6) - 1] ?? "";

/** @param {CardInfo} card */
function colorOf({ colors }) {
  const own = Object.entries(COLORS).filter(([letter]) => colors.includes(letter));
  return own.length > 1 ? "Multicolor" : (own[0]?.[1] ?? "Colorless");
}

/** @type {Record<"mana value" | "color" | "type" | "rarity", {columns: string[], of: (card: CardInfo) => string}>} */
const SORTINGS = {
  "mana value": { columns: [...MANA_VALUES, "Land"], of: (card) => (isLand(card) ? "Land" : manaValueOf(card)) },
  color: {
    columns: [...Object.values(COLORS), "Multicolor", "Colorless", "Land"],
    of: (card) => (isLand(card) ? "Land" : colorOf(card)),
  },
  type: {
    columns: [...TYPES, "Land"],
    of: (card) => (isLand(card) ? "Land" : (TYPES.find((type) => card.types.includes(type)) ?? "Other")),
  },
  rarity: { columns: RARITIES, of: (card) => RARITIES.find((it) => it.toLowerCase() === card.rarity) ?? "Other" },
};

/** @type {[Layout, string][]} */
export const LAYOUTS = [
  ["mana value", "By mana value"],
  ["color", "By color"],
  ["type", "By type"],
  ["rarity", "By rarity"],
  ["pictures", "As pictures"],
];

/**
 * @param {Item[]} items
 * @param {(card: CardInfo) => number[]} rank
 */
function sorted(items, rank) {
  const ranked = items.map((item) => ({ item, rank: item.card ? rank(item.card) : [] }));
  ranked.sort((one, other) => {
    const gap = one.rank.map((value, index) => value - (other.rank[index] ?? 0)).find((it) => it !== 0);
    return gap ?? one.item.name.localeCompare(other.item.name);
  });
  return ranked.map(({ item }) => item);
}

const colorRank = (/** @type {CardInfo} */ card) => SORTINGS.color.columns.indexOf(SORTINGS.color.of(card));

/**
 * @param {Item[]} items
 * @param {Layout} layout
 * @param {[heading: string, items: Item[]][]} apart Columns that come first, whatever the layout.
 */
export function laidOut(items, layout, apart = []) {
  if (layout === "pictures") {
    const noted = apart.flatMap(([note, own]) => own.map((item) => ({ ...item, note })));
    return pictures([...noted, ...sorted(items, (card) => [colorRank(card), card.cmc])]);
  }
  const sorting = SORTINGS[layout];
  const rank = (/** @type {CardInfo} */ card) =>
    layout === "mana value" ? [Number(!isCreature(card)), colorRank(card)] : [card.cmc, colorRank(card)];
  const groups = Map.groupBy(sorted(items, rank), ({ card }) => (card ? sorting.of(card) : "Unknown"));
  // Columns stay where they are as cards come and go. Those of rare types are there only when they have any.
  const isKept = (/** @type {string} */ heading) => groups.has(heading) || !/Planeswalker|Battle/.test(heading);
  const headings = new Set([...sorting.columns.filter(isKept), ...groups.keys()]);
  const columns = [...headings].map((heading) => column(heading, groups.get(heading) ?? []));
  const first = apart.map(([heading, own]) => column(heading, own));
  return keyed(
    "columns",
    html("div", layout === "mana value" ? "columns by-value" : "columns", [...first, ...columns]),
  );
}

/**
 * Whole cards, in the order given.
 * @param {Item[]} items
 */
export function pictures(items) {
  const cards = items.map((item) => cardButton(item, "picture"));
  return keyed("pictures", html("div", "pictures", cards));
}

/**
 * @param {string} heading
 * @param {Item[]} items
 */
function column(heading, items) {
  const cards = items.map((item, index) => cardButton(item, index === items.length - 1 ? "both" : "bar"));
  const count = items.reduce((sum, item) => sum + item.count, 0);
  const words = MANA_VALUES.includes(heading) ? `${heading} mana` : heading;
  const title = html("h3", "", [words, count > 0 && html("span", "hint", [` ${count}`])]);
  return keyed(heading, html("section", "column", [title, ...cards]));
}

/**
 * @param {string} key
 * @param {HTMLElement} element
 */
function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/**
 * A list to choose from, whose choice the browser remembers.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} usual
 * @param {() => void} onChange
 */
export function remembered(label, options, usual, onChange) {
  const choices = options.map(([value, text]) => new Option(text, value));
  const element = Object.assign(html("select", "", choices), { ariaLabel: label });
  const stored = localStorage.getItem(label);
  element.value = options.find(([value]) => value === stored)?.[0] ?? usual;
  element.addEventListener("change", () => {
    localStorage.setItem(label, element.value);
    onChange();
  });
  return { element, value: () => /** @type {Value} */ (element.value) };
}
