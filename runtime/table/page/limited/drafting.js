// The draft: the table, the person's pack and their picks.
//
// A pick takes two steps, and a new pack comes with nothing chosen, so no stray press takes a card.

import { bothSides, cardButton, cardPane, cardReader } from "../builder/cards.js";
import { COLORS, LAYOUTS, laidOut, remembered } from "../builder/columns.js";
import { divider } from "../builder/divider.js";
import { counted, curve, total } from "../builder/statistics.js";
import { button, fill, html, patch } from "../dom.js";
import { changed, isKeyboard, isTouch } from "../guard.js";
import { closeMenu, showMenu, toast } from "../overlay.js";
import { symbol } from "../symbols.js";
import { act, listed, nameOf } from "./event.js";
import { editsNote, handingOver, menuButton } from "./host.js";

/**
 * @import { CardInfo } from "../builder/cards.js"
 * @import { Draft, LimitedEvent } from "./event.js"
 */

export class Drafting {
  element = html("div", "drafting workspace");
  /** @type {LimitedEvent | null} */
  #event = null;
  /** Tells one pack from the next. */
  #shown = "";
  /** @type {number | null} The position in the pack of the card that would be picked. */
  #chosen = null;
  #isSending = false;
  /** Whether the person's last pick was made by keyboard, so that the next pack should get the focus. */
  #wantsFocus = false;

  #header = html("header", "");
  #notes = html("div", "notes");
  #prompt = html("div", "toolbar");
  #pack = cardPane("pack", "The pack");
  #count = html("b", "");
  #picks = cardPane("picks", "Your picks");
  #figures = html("div", "figures");
  #layout = remembered("Layout of the picks", LAYOUTS, "mana value", () => this.#redraw());
  #reader = cardReader(this.element, (name) => {
    const { pack = [], picks = [] } = this.#event?.draft ?? {};
    return [...pack, ...picks].find((card) => card.name === name);
  });

  constructor() {
    const panes = html("div", "panes");
    fill(panes, [
      html("section", "pane", [this.#prompt, this.#notes, this.#pack.element]),
      divider(panes, 68),
      html("section", "pane", [this.#picks.element]),
    ]);
    const sorting = html("div", "toolbar", [this.#count, this.#layout.element]);
    fill(this.element, [this.#header, panes, html("aside", "", [this.#reader.element, sorting, this.#figures])]);
    this.#pack.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#choose(null));
    // The guard drops the second click. The first has chosen the card, unless a new pack has come between them.
    this.#pack.element.addEventListener("dblclick", ({ target }) => {
      if (!isTouch() && target instanceof Element && target.closest(".copy[aria-pressed=true]")) this.#pick();
    });
    new ResizeObserver(() => this.#fit()).observe(this.#pack.element);
  }

  /** @param {LimitedEvent} event */
  draw(event) {
    this.#event = event;
    const { draft } = event;
    if (!draft) return;
    const shown = `${draft.picks.length} ${draft.pack.length}`;
    const isNew = shown !== this.#shown;
    if (isNew) {
      [this.#shown, this.#chosen] = [shown, null];
      this.element.dataset.picks = String(draft.picks.length);
      if (this.element.querySelector(".pack .copy")) closeMenu();
      this.#reader.show(draft.pack[0]);
      changed();
    }
    const title = event.seat === null || event.bots[event.seat] ? "" : `, pick ${draft.pick}`;
    patch(this.#header, [html("h2", "", [`Pack ${draft.round}${title}`]), seating(event, draft), menuButton(event)]);
    patch(this.#notes, [editsNote(event)]);
    this.#drawPack(event, draft);
    this.#drawPicks(draft);
    const first = this.#pack.element.querySelector(".copy");
    if (isNew) this.#fit();
    if (isNew && this.#wantsFocus && first instanceof HTMLElement) first.focus();
  }

  #redraw() {
    if (this.#event) this.draw(this.#event);
  }

  /** @param {number | null} position */
  #choose(position) {
    this.#chosen = position;
    this.#reader.show(this.#event?.draft?.pack[position ?? -1]);
    this.#redraw();
  }

  async #pick() {
    const [event, draft] = [this.#event, this.#event?.draft];
    const card = draft?.pack[this.#chosen ?? -1];
    if (!event || !draft || !card || this.#isSending) return;
    [this.#isSending, this.#wantsFocus] = [true, isKeyboard()];
    await act(event, { pick: { number: draft.picks.length, card: card.name } }).catch(toast);
    this.#isSending = false;
  }

  /**
   * @param {LimitedEvent} event
   * @param {Draft} draft
   */
  #drawPack(event, draft) {
    const chosen = draft.pack[this.#chosen ?? -1];
    const cards = draft.pack.map((card, position) => this.#offer(card, position));
    const content = cards.length > 0 ? html("div", "pictures", cards) : html("div", "waiting", waiting(event, draft));
    content.dataset.key = this.#shown;
    this.#pack.keepingFocus(() => patch(this.#pack.element, [content]));

    const next = nameOf(event, neighbor(event, event.seat ?? 0, draft.passes_left ? 1 : -1));
    const passing = `Packs go ${draft.passes_left ? "left" : "right"}`;
    const words = cards.length > 1 ? `Choose a card. ${passing}: the rest go to ${next}.` : `${passing}.`;
    const suggested = draft.pack.findIndex((card) => card.name === draft.suggestion);
    const pick = button("primary pick", [chosen ? `Pick ${chosen.name}` : "Pick"], () => this.#pick());
    patch(this.#prompt, [
      Object.assign(html("p", "", [cards.length === 1 ? "Take the last card." : words]), { role: "status" }),
      cards.length > 0 && button("", ["Suggest"], () => this.#choose(suggested)),
      cards.length > 0 && Object.assign(pick, { disabled: !chosen }),
    ]);
  }

  /**
   * @param {CardInfo} card
   * @param {number} position
   */
  #offer(card, position) {
    const element = cardButton({ name: card.name, card, count: 1, actions: [] }, "picture");
    const isChosen = position === this.#chosen;
    element.ariaPressed = String(isChosen);
    element.ariaDescription = isChosen ? "Press again to pick it" : "";
    element.dataset.key = String(position);
    element.onclick = (click) => {
      if (click.detail > 1 || (click.type === "contextmenu" && !isTouch())) return;
      if (isChosen && !isTouch()) return this.#pick();
      this.#choose(position);
      const anchor = this.#pack.element.querySelector("[aria-pressed=true]");
      const isInView = this.#reader.element.checkVisibility() && card.pictures.length === 1;
      if (isTouch() && !isInView && anchor instanceof HTMLElement) {
        showMenu(anchor, [{ label: `Pick ${card.name}`, run: () => this.#pick() }], bothSides(card));
      }
    };
    return element;
  }

  /** Makes the cards as large as they can be with the whole pack in view. */
  #fit() {
    const [{ clientWidth, clientHeight, style }, count] = [this.#pack.element, this.#event?.draft?.pack.length ?? 0];
    const widths = [1, 2, 3, 4, 5].map((rows) =>
      Math.min((clientWidth - 16) / Math.ceil(count / rows) - 7, (((clientHeight - 14) / rows - 6) * 63) / 88),
    );
    style.setProperty("--fitted", `${Math.floor(Math.min(260, Math.max(88, ...widths)))}px`);
  }

  /** @param {Draft} draft */
  #drawPicks({ picks }) {
    const groups = [...Map.groupBy(picks, (card) => card.name)];
    const items = groups.map(([name, copies]) => ({ name, card: copies[0], count: copies.length, actions: [] }));
    this.#count.textContent = counted(picks.length, "pick");
    const content =
      items.length > 0 ? laidOut(items, this.#layout.value()) : html("p", "hint empty", ["Your picks go here."]);
    this.#picks.keepingFocus(() => patch(this.#picks.element, [content]));
    const colors = Object.entries(COLORS).map(([letter, name]) => {
      const count = total(items.filter(({ card }) => card?.colors.includes(letter)));
      return Object.assign(html("span", "", [symbol(letter), ` ${count}`]), { title: `${name} cards` });
    });
    patch(this.#figures, [curve(items), html("p", "colors", colors)]);
  }
}

/**
 * @param {LimitedEvent} event
 * @param {number} seat
 * @param {number} steps To the left.
 */
const neighbor = ({ plan }, seat, steps) => (seat + steps + plan.seats) % plan.seats;

/**
 * The table as a row with the person in its middle, and with their left on the left.
 * @param {LimitedEvent} event
 * @param {Draft} draft
 */
function seating(event, draft) {
  const arrow = () => Object.assign(html("span", "arrow", [draft.passes_left ? "←" : "→"]), { ariaHidden: "true" });
  const seats = event.entrants.map((_, index) => {
    const seat = neighbor(event, event.seat ?? 0, Math.floor(event.plan.seats / 2) - index);
    const [packs, isAway] = [draft.waiting[seat] ?? 0, event.entrants[seat]?.is_away && !event.bots[seat]];
    const element = html("li", "", [
      html("span", "name", [nameOf(event, seat)]),
      isAway && html("small", "fault", ["away"]),
      packs > 0 && html("b", "", [String(packs)]),
    ]);
    element.title = `${nameOf(event, seat)}: ${counted(packs, "pack")} to pick from`;
    element.classList.toggle("awaited", packs > 0);
    element.classList.toggle("own", seat === event.seat);
    element.classList.toggle("bot", event.bots[seat]);
    return element;
  });
  const row = html("ol", "seating", [arrow(), ...seats.flatMap((seat) => [seat, arrow()])]);
  return Object.assign(row, { ariaLabel: "The table" });
}

/**
 * Why there is no pack.
 * @param {LimitedEvent} event
 * @param {Draft} draft
 */
function waiting(event, draft) {
  const awaited = draft.waiting.flatMap((packs, seat) => (packs > 0 ? [seat] : []));
  const isAway = (/** @type {number} */ seat) => event.entrants[seat]?.is_away;
  const names = awaited.map((seat) => nameOf(event, seat) + (isAway(seat) ? " (away)" : ""));
  const isOut = event.seat !== null && event.bots[event.seat];
  const seats = [...awaited.filter(isAway), ...(isOut && event.seat !== null ? [event.seat] : [])];
  const remedies = event.is_host ? seats.map((seat) => handingOver(event, seat)) : [];
  return [
    html("p", "", [`Waiting for ${listed(names)}.`]),
    isOut && html("p", "hint", ["A bot is picking in your seat."]),
    html(
      "div",
      "controls",
      remedies.map(({ label, run }) => button("", [label], run)),
    ),
  ];
}
