// The search box of the deck builder, with its filters and what it has found.

import { button, fill, html } from "../dom.js";
import { symbol } from "../symbols.js";
import { COLORS, remembered } from "./columns.js";
import { latestOnly } from "./latest.js";

/**
 * @import { CardInfo } from "./cards.js"
 * @typedef {{cards: CardInfo[], count: number, unfinished: string[]}} Found
 */

/** How long typing has paused before the server is asked, in milliseconds. */
const TYPING_PAUSE = 200;
/** @type {[string, string][]} */
const ORDERS = [
  ["color", "By color"],
  ["mv", "By mana value"],
  ["name", "By name"],
  ["rarity direction:desc", "By rarity"],
  ["number", "By number"],
];

export class Search {
  /** @type {Found | null} What matches, or nothing while a pool is not narrowed down. */
  found = null;
  /** Why the query cannot be read. What was found before it stays in view. */
  complaint = "";
  /** Counts the searches, but not the further pages of one. */
  number = 0;
  /** @type {Set<string>} */
  #colors = new Set();
  #limit = "";
  #offset = 0;
  #timer = 0;
  #input = Object.assign(html("input", "query"), {
    type: "search",
    ariaLabel: "Search",
    placeholder: "Search: a name, t:elf, o:draw, mv<=2",
    maxLength: 300,
    spellcheck: false,
    autocapitalize: "none",
  });
  element = html("div", "search");

  /**
   * @param {(request: unknown) => Promise<any>} ask
   * @param {[string, string][]} scopes Where cards can be looked for. A pool has none.
   * @param {() => void} onFound
   */
  constructor(ask, scopes, onFound) {
    const scope = scopes[0] && remembered("Cards to search", scopes, scopes[0][0], () => this.#start());
    const order = scope && remembered("Order of the results", ORDERS, "color", () => this.#start());
    this.run = latestOnly(async () => {
      const [typed, offset] = [this.#input.value.trim(), this.#offset];
      const terms = [order && `order:${order.value()}`, this.#limit, this.#colorTerm(), typed && `(${typed})`];
      const query = terms.filter(Boolean).join(" ");
      try {
        /** @type {Found | null} */
        const found = query ? await ask({ search: { query, scope: scope?.value() ?? "served", offset } }) : null;
        if (offset > 0) found?.cards.unshift(...(this.found?.cards.slice(0, offset) ?? []));
        else this.number += 1;
        [this.found, this.complaint] = [found, ""];
      } catch (error) {
        this.complaint = error instanceof Error ? error.message : String(error);
      }
      this.element.ariaBusy = String(typed !== this.#input.value.trim());
      onFound();
    });
    this.#input.addEventListener("input", () => {
      this.element.ariaBusy = "true";
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#start(), TYPING_PAUSE);
    });
    const toggles = Object.entries({ ...COLORS, C: "Colorless" }).map(([letter, name]) => this.#toggle(letter, name));
    fill(this.element, [
      this.#input,
      html("div", "toggles", toggles),
      scopes.length > 1 && scope?.element,
      order?.element,
    ]);
  }

  /**
   * Adds words to every query, such as a commander's colors.
   * @param {string} terms
   */
  limitTo(terms) {
    if (terms === this.#limit) return;
    this.#limit = terms;
    this.#start();
  }

  clear() {
    this.#input.value = "";
    this.#start();
  }

  showMore() {
    this.#offset = this.found?.cards.length ?? 0;
    this.run();
  }

  #start() {
    this.#offset = 0;
    this.element.ariaBusy = "true";
    this.run();
  }

  /**
   * @param {string} letter
   * @param {string} name
   */
  #toggle(letter, name) {
    const toggle = button("", [symbol(letter)], () => {
      if (!this.#colors.delete(letter)) this.#colors.add(letter);
      toggle.ariaPressed = String(this.#colors.has(letter));
      this.#start();
    });
    return Object.assign(toggle, { ariaLabel: name, title: name, ariaPressed: "false" });
  }

  /** One color finds every card that has it. Several find those that have no other. */
  #colorTerm() {
    const letters = [...this.#colors].filter((letter) => letter !== "C").join("");
    const colored = letters.length > 1 ? `c<=${letters} -c:c` : letters && `c:${letters}`;
    const either = [colored && `(${colored})`, this.#colors.has("C") && "c:c"].filter(Boolean).join(" or ");
    return either && `(${either})`;
  }
}
