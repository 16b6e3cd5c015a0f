// The deck builder, over a pool of cards or over all of them. Whoever shows it keeps its deck.

import { button, fill, html, patch } from "../dom.js";
import { showMenu, toast } from "../overlay.js";

import { cardPane, cardReader } from "./cards.js";
import { LAYOUTS, laidOut, pictures, remembered } from "./columns.js";
import { divider } from "./divider.js";
import { faultLine } from "./faults.js";
import { latestOnly } from "./latest.js";
import { askForList, download } from "./lists.js";
import { Search } from "./search.js";
import { basicLand, counted, curve, total } from "./statistics.js";

/**
 * @import { Child } from "../dom.js"
 * @import { MenuItem } from "../overlay.js"
 * @import { CardInfo, Item } from "./cards.js"
 *
 * @typedef {"main" | "sideboard" | "commanders"} Section
 * @typedef {Record<string, number>} Copies
 * @typedef {{name: string, description?: string, rules: "ordinary" | "commander"} & Record<Section, Copies>} WorkingDeck
 * @typedef {{card: string | null, message: string}} Fault
 * @typedef {{cards: [string, CardInfo][], size: number, errors: Fault[], warnings: Fault[], list: string}} Review
 * @typedef {{pool: [number, CardInfo][] | null, basics: CardInfo[], scopes: [string, string][]}} Supply
 *
 * @typedef {object} Options
 * @property {(request: unknown) => Promise<any>} ask Posts a `Request` of src/builder, and gives its `Reply`.
 * @property {Partial<WorkingDeck>} deck
 * @property {(deck: WorkingDeck) => void} onChange
 * @property {() => Child[]} [heading] What begins its top row.
 * @property {(isPlayable: boolean) => Child[]} [actions] What ends that.
 * @property {() => MenuItem[]} [menu] Further entries for its menu.
 */

/** @type {Record<Section, string>} */
const SECTIONS = { main: "Deck", sideboard: "Sideboard", commanders: "Commander" };

const NAMES_SHOWN = 10;

/** @returns {WorkingDeck} */
const emptyDeck = () => ({ name: "", rules: "ordinary", main: {}, sideboard: {}, commanders: {} });

/**
 * A card can be called anything, `constructor` too.
 * @param {Copies} copies
 * @param {string} name
 */
const countIn = (copies, name) => (Object.hasOwn(copies, name) ? (copies[name] ?? 0) : 0);

export class DeckBuilder {
  element = html("div", "builder workspace");
  /** @type {WorkingDeck} */
  deck;
  #options;
  /** @type {WorkingDeck[]} */
  #earlier = [];
  /** @type {Map<string, CardInfo>} */
  #cards = new Map();
  /** @type {Supply | null} */
  #supply = null;
  /** @type {Search | null} */
  #search = null;
  #searchShown = 0;
  /** @type {Review | null} */
  #review = null;
  /** @type {WorkingDeck | null} The deck that the review is of. */
  #reviewed = null;
  /** @type {Section} The one in view, to which a click adds. */
  #section = "main";

  #heading = html("div", "heading");
  #name = Object.assign(html("input", ""), { ariaLabel: "The deck's name", placeholder: "Name it", maxLength: 80 });
  #rules = html("select", "", [new Option("Ordinary rules", "ordinary"), new Option("Commander", "commander")]);
  #actions = html("div", "controls");
  #searchBar = html("div", "toolbar");
  #searchNote = html("p", "remark");
  #source = cardPane("source", "Cards to add");
  #tabs = html("div", "tabs");
  #chosen = cardPane("chosen", "The deck");
  #faults = Object.assign(html("div", "faults"), { role: "status" });
  #figures = html("div", "figures");
  #poolLayout = remembered("Layout of the pool", LAYOUTS, "color", () => this.draw());
  #deckLayout = remembered("Layout of the deck", LAYOUTS, "mana value", () => this.draw());

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.deck = { ...emptyDeck(), ...options.deck };
    this.#showWhatIsNeeded();
    this.#name.addEventListener("input", () => this.#set({ ...this.deck, name: this.#name.value }));
    this.#rules.ariaLabel = "Rules";
    this.#rules.addEventListener("change", () => this.#changeRules());
    const panes = html("div", "panes");
    fill(panes, [
      html("section", "pane", [this.#searchBar, this.#searchNote, this.#source.element]),
      divider(panes, 54),
      html("section", "pane", [
        html("div", "toolbar", [this.#tabs, this.#faults, this.#deckLayout.element]),
        this.#chosen.element,
      ]),
    ]);
    const reader = cardReader(this.element, (name) => this.#cards.get(name));
    fill(this.element, [
      html("header", "", [this.#heading, this.#name, this.#rules, this.#actions]),
      panes,
      html("aside", "", [reader.element, this.#figures]),
    ]);
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "z" && !(event.target instanceof HTMLInputElement)) this.#undo();
    });
    this.reload();
  }

  /** Asks again what there is to build with, as after the cards have changed. */
  async reload() {
    try {
      /** @type {Supply} */
      const supply = await this.#options.ask("supply");
      this.#supply = supply;
      this.#learn([...supply.basics, ...(supply.pool ?? []).map(([, card]) => card)]);
      if (!this.#search) {
        this.#search = new Search(this.#options.ask, supply.scopes, () => this.draw());
        fill(this.#searchBar, [this.#search.element, supply.pool && this.#poolLayout.element]);
      }
      this.#search.run();
      await this.#check();
    } catch (error) {
      toast(error);
    }
    this.draw();
  }

  /**
   * Takes another deck. Undo brings the old one back.
   * @param {{deck: WorkingDeck, notes: string[]}} reply
   */
  take({ deck, notes }) {
    this.#change(deck);
    this.#section = "main";
    this.#showWhatIsNeeded();
    this.draw();
    if (notes.length > 0) toast(notes.join(" "));
  }

  /** The deck as it is now, as a plain list. */
  async list() {
    return /** @type {Review} */ (await this.#options.ask({ review: this.deck })).list;
  }

  #check = latestOnly(async () => {
    const deck = this.deck;
    /** @type {Review} */
    const review = await this.#options.ask({ review: deck });
    [this.#review, this.#reviewed] = [review, deck];
    for (const [name, card] of review.cards) this.#cards.set(name, card);
    this.draw();
  });

  /** @param {CardInfo[]} cards */
  #learn(cards) {
    for (const card of cards) this.#cards.set(card.name, card);
  }

  /** @param {WorkingDeck} deck */
  #set(deck) {
    this.deck = deck;
    this.#options.onChange(deck);
    this.#check().catch(toast);
    this.draw();
  }

  /** @param {WorkingDeck} deck */
  #change(deck) {
    this.#earlier.push(this.deck);
    this.#set(deck);
  }

  #undo() {
    const deck = this.#earlier.pop();
    if (deck) this.#set(deck);
  }

  /**
   * @param {string} name
   * @param {Section | null} from
   * @param {Section | null} to
   */
  #move(name, from, to, copies = 1) {
    const deck = { ...this.deck };
    const add = (/** @type {Section} */ section, /** @type {number} */ more) => {
      const entries = Object.entries({ ...deck[section], [name]: countIn(deck[section], name) + more });
      deck[section] = Object.fromEntries(entries.filter(([, count]) => count > 0));
    };
    if (from) add(from, -copies);
    if (to) add(to, copies);
    if (to === "commanders" && this.#section === to) {
      this.#section = "main";
      this.#search?.clear();
    }
    this.#change(deck);
  }

  /** Under the ordinary rules, a commander is a card like the others. */
  #changeRules() {
    const { main, commanders } = this.deck;
    const rejoined = Object.entries(commanders).map(([name, count]) => [name, count + countIn(main, name)]);
    const rules = this.#rules.value === "commander" ? "commander" : "ordinary";
    this.take({
      deck: { ...this.deck, rules, main: { ...main, ...Object.fromEntries(rejoined) }, commanders: {} },
      notes: [],
    });
  }

  #showWhatIsNeeded() {
    if (this.deck.rules === "commander" && this.#counted("commanders").length === 0) this.#section = "commanders";
  }

  /** @param {"lands" | "complete"} what */
  async #advise(what) {
    const deck = this.deck;
    const reply = await this.#options.ask({ [what]: deck }).catch(toast);
    // The person's own changes meanwhile come first.
    if (reply && deck === this.deck) this.take(reply);
  }

  /** @param {Section} section */
  #counted(section) {
    return Object.entries(this.deck[section]).map(([name, count]) => ({ name, count, card: this.#cards.get(name) }));
  }

  /** @returns {Section[]} */
  #sections() {
    if (this.#supply?.pool) return ["main"];
    return this.deck.rules === "commander" ? ["main", "sideboard", "commanders"] : ["main", "sideboard"];
  }

  /** Draws it again, as when what `heading` or `actions` give has changed. */
  draw() {
    const [supply, search] = [this.#supply, this.#search];
    this.element.ariaBusy = String(!supply || this.#reviewed !== this.deck);
    this.#name.hidden = this.#rules.hidden = !supply || supply.pool !== null;
    if (this.#name.value !== this.deck.name) this.#name.value = this.deck.name;
    this.#rules.value = this.deck.rules;
    if (!this.#sections().includes(this.#section)) this.#section = "main";
    patch(this.#heading, this.#options.heading?.() ?? []);
    if (!supply || !search) return;
    this.#drawActions(supply);
    this.#drawSource(supply, search);
    this.#drawDeck(supply);
    this.#drawFigures(supply);
  }

  /** @param {Supply} supply */
  #drawActions({ pool }) {
    const undo = Object.assign(
      button("", ["Undo"], () => this.#undo()),
      { disabled: this.#earlier.length === 0 },
    );
    undo.toggleAttribute("data-repeats", true);
    const build = button("", ["Build it for me"], () => this.#advise("complete"));
    build.title = pool ? "The deck that a bot would build of these cards" : "Keeps your cards, and adds the rest";
    const more = Object.assign(
      button("more", ["More"], () => this.#openMenu()),
      { ariaHasPopup: "menu" },
    );
    patch(this.#actions, [undo, build, more, ...(this.#options.actions?.(this.#review?.errors.length === 0) ?? [])]);
  }

  #openMenu() {
    const { ask, menu } = this.#options;
    const paste = async (/** @type {string} */ text) =>
      this.take(await ask({ read: { text, rules: this.deck.rules } }));
    const anchor = this.#actions.querySelector(".more");
    if (!(anchor instanceof HTMLElement)) return;
    showMenu(anchor, [
      { label: "Paste a list", run: () => askForList("Paste a list", paste) },
      { label: "Download as a list", run: () => this.list().then((list) => download(this.deck.name, list), toast) },
      { label: "Start afresh", run: () => this.take({ deck: { ...emptyDeck(), rules: this.deck.rules }, notes: [] }) },
      ...(menu?.() ?? []),
    ]);
  }

  /**
   * @param {Supply} supply
   * @param {Search} search
   */
  #drawSource({ pool }, search) {
    const { found, complaint } = search;
    this.#learn(found?.cards ?? []);
    const limit = pool ? { terms: "", words: "" } : this.#limit();
    search.limitTo(limit.terms);
    // They are named for one who is looking for a card, and would only be in the way of one who is browsing.
    const names = found && found.unfinished.length <= NAMES_SHOWN ? found.unfinished.join("; ") : "";
    const unfinished = names && `Not yet playable: ${names}.`;
    const count = found && (found.count === 0 ? "No card matches." : `${counted(found.count, "card")}${limit.words}.`);
    this.#searchNote.textContent = complaint || [count, unfinished].filter(Boolean).join(" ");
    this.#searchNote.classList.toggle("fault", complaint !== "");
    this.#source.keepingFocus(() =>
      patch(this.#source.element, pool ? this.#unused(pool, found?.cards) : this.#results(search)),
    );
    if (search.number !== this.#searchShown) this.#source.element.scrollTop = 0;
    this.#searchShown = search.number;
  }

  /** What a deck for Commander can take. */
  #limit() {
    if (this.#section === "commanders") {
      return { terms: "(is:commander or t:background)", words: " that can be a commander" };
    }
    const commanders = this.#counted("commanders").flatMap(({ card }) => card ?? []);
    const identity = [...new Set(commanders.flatMap((card) => card.color_identity))].join("");
    if (commanders.length === 0) return { terms: "", words: "" };
    return { terms: `id<=${identity || "c"}`, words: " in your commander's colors" };
  }

  /**
   * @param {[number, CardInfo][]} pool
   * @param {CardInfo[] | undefined} matching
   */
  #unused(pool, matching) {
    const items = pool.flatMap(([owned, card]) => {
      const [{ name }, count] = [card, owned - countIn(this.deck.main, card.name)];
      const add = (/** @type {number} */ copies) => () => this.#move(name, null, "main", copies);
      const actions = [{ label: "Put it in the deck", run: add(1) }];
      if (count > 1) actions.push({ label: `Put all ${count} in the deck`, run: add(count) });
      return count > 0 && matching?.some((it) => it.name === name) !== false ? [{ name, card, count, actions }] : [];
    });
    return [laidOut(items, this.#poolLayout.value())];
  }

  /** @param {Search} search */
  #results(search) {
    const { cards = [], count = 0 } = search.found ?? {};
    const sections = new Set([this.#section, ...this.#sections()]);
    const items = cards.map((card) => {
      const actions = [...sections].map((to) => ({
        label: to === "commanders" ? "Make it a commander" : `Add it to the ${SECTIONS[to].toLowerCase()}`,
        run: () => this.#move(card.name, null, to),
      }));
      const held = [...sections].reduce((sum, section) => sum + countIn(this.deck[section], card.name), 0);
      const stays = this.deck.rules !== "commander";
      return { name: card.name, card, count: 1, actions, stays, note: held > 0 ? `You have ${held}` : "" };
    });
    const more = cards.length < count && button("further", [`Show more of the ${count}`], () => search.showMore());
    return [pictures(items), more];
  }

  /** @param {Supply} supply */
  #drawDeck({ pool }) {
    const faults = [...(this.#review?.errors ?? []), ...(this.#review?.warnings ?? [])];
    /** @type {(section: Section) => Item[]} */
    const itemsOf = (section) =>
      this.#counted(section).map(({ name, count, card }) => {
        const move =
          (/** @type {Section | null} */ to, copies = 1) =>
          () =>
            this.#move(name, section, to, copies);
        const others = this.#sections().filter((to) => to !== section);
        const actions = [
          { label: count > 1 ? "Take one out" : "Take it out", run: move(null) },
          ...others.map((to) => ({
            label: to === "commanders" ? "Make it a commander" : `Move it to the ${SECTIONS[to].toLowerCase()}`,
            run: move(to),
          })),
          ...(count > 1 ? [{ label: `Take all ${count} out`, run: move(null, count) }] : []),
          ...(pool ? [] : [{ label: "Add another", run: () => this.#move(name, null, section) }]),
        ];
        return { name, count, card, actions, isFaulty: faults.some((fault) => fault.card === name) };
      });
    const commanders = this.#section === "sideboard" ? [] : itemsOf("commanders");
    const items = this.#section === "commanders" ? [] : itemsOf(this.#section);
    const hint = this.#section === "commanders" ? "Choose a commander above." : "Choose cards above to put them here.";
    const content =
      items.length + commanders.length > 0
        ? laidOut(items, this.#deckLayout.value(), commanders.length > 0 ? [["Commander", commanders]] : [])
        : html("p", "hint empty", [hint]);
    this.#chosen.keepingFocus(() => patch(this.#chosen.element, [content]));
    patch(
      this.#tabs,
      this.#sections().map((section) => this.#tab(section)),
    );
    patch(this.#faults, [this.#review && faultLine(this.#review, this.#faults)]);
  }

  /** @param {Section} section */
  #tab(section) {
    const count = total(this.#counted(section)) + (section === "main" ? total(this.#counted("commanders")) : 0);
    const size = section === "main" && this.#review ? ` / ${this.#review.size}` : "";
    const tab = button("", [`${SECTIONS[section]} `, html("b", "", [`${count}${size}`])], () => {
      this.#section = section;
      this.draw();
    });
    return Object.assign(tab, { ariaPressed: String(section === this.#section) });
  }

  /** @param {Supply} supply */
  #drawFigures({ basics }) {
    const cards = [...this.#counted("commanders"), ...this.#counted("main")];
    const rows = basics.map((land) =>
      basicLand(land, countIn(this.deck.main, land.name), cards, {
        fewer: () => this.#move(land.name, "main", null),
        more: () => this.#move(land.name, null, "main"),
      }),
    );
    const suggest = button("suggest", ["Suggest basic lands"], () => this.#advise("lands"));
    patch(this.#figures, [curve(cards), html("div", "basics", [...rows, suggest])]);
  }
}
