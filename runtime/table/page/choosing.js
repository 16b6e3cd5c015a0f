// What a click on a card or a player means under the present prompt.

import { title } from "./card.js";
import { html } from "./dom.js";
import { showMenu, toast } from "./overlay.js";

/** @import { Action, GameObject, Pair, Pictures, Snapshot } from "./api.js" */

export class Choosing {
  /** @type {number | null} The creature whose defender or attacker is to be clicked next. */
  selected = null;

  /**
   * @param {Snapshot} game
   * @param {Pictures} pictures
   * @param {(action: Action) => void} send
   * @param {() => void} redraw
   */
  constructor(game, pictures, send, redraw) {
    this.game = game;
    this.pictures = pictures;
    this.prompt = game.prompt;
    this.send = send;
    this.redraw = redraw;
    /** @type {Pair[]} The declaration so far. */
    this.pairs = [...(game.prompt?.required ?? [])];
    this.fighters = new Map(game.prompt?.fighters);
    const offers = (game.prompt?.offers ?? []).map((offer, index) => ({ ...offer, index }));
    this.offers = Map.groupBy(offers, (offer) => offer.object);
    const { battlefield, stack, exile, command, emblems, phased_out, players } = game.view;
    const held = players.flatMap((it) => [
      ...[it.hand, it.graveyard, it.sideboard, it.designations].flat(),
      ...it.known_library.map(([, card]) => card),
      ...(it.venture ? [it.venture[0]] : []),
    ]);
    const objects = [battlefield, stack, exile, command, emblems, phased_out, held].flat();
    this.objects = new Map(objects.map((it) => [it.id, it]));
  }

  /** @returns {Pair[]} */
  get attacks() {
    return this.prompt?.shape === "attack" ? this.pairs : this.game.view.attacks;
  }

  /** @returns {Pair[]} */
  get blocks() {
    return this.prompt?.shape === "block" ? this.pairs : this.game.view.blocks;
  }

  /**
   * The classes that show what can be, or has been, done with something.
   * @param {number | null} id
   */
  marks(id) {
    if (id === null) return "";
    const isLit =
      this.selected === null
        ? this.fighters.has(id) || this.offers.get(id)?.some((offer) => !offer.is_mana_ability)
        : this.fighters.get(this.selected)?.includes(id);
    const marks = {
      lit: isLit,
      picked: id === this.selected || this.prompt?.picked.includes(id),
      attacking: this.attacks.some(([attacker]) => attacker === id),
      blocking: this.blocks.some(([blocker]) => blocker === id),
    };
    return Object.entries(marks)
      .flatMap(([name, applies]) => (applies ? [name] : []))
      .join(" ");
  }

  /**
   * Wraps the drawing of an object in a button that stands for it.
   * @param {GameObject} object
   * @param {HTMLElement} drawing
   * @param {number} count How many alike it stands for.
   */
  handle(object, drawing, count = 1) {
    const element = html("button", `object ${this.marks(object.id)}`, [
      drawing,
      count > 1 && html("span", "count", [`×${count}`]),
    ]);
    element.ariaLabel = title(object);
    if (object.id !== null) element.dataset.id = String(object.id);
    return element;
  }

  /**
   * @param {number} id
   * @param {HTMLElement} anchor
   * @param {boolean} isAdding Whether a creature keeps what it already blocks.
   */
  click(id, anchor, isAdding) {
    if (this.fighters.size > 0) return this.#declare(id, isAdding);
    const offers = this.offers.get(id) ?? [];
    const [only] = offers;
    if (only && offers.length === 1 && !only.is_mana_ability) return this.send({ answer: only.index });
    if (only)
      return showMenu(
        anchor,
        offers.map(({ label, index }) => ({ label, run: () => this.send({ answer: index }) })),
      );
    const refusal = this.prompt?.refusals.find(([card]) => card === id);
    if (refusal) toast(refusal[1]);
  }

  attackWithAll() {
    this.pairs = [...this.fighters].flatMap(([creature, [first]]) => (first === undefined ? [] : [[creature, first]]));
    this.selected = null;
    this.redraw();
  }

  /**
   * @param {number} id
   * @param {boolean} isAdding
   */
  #declare(id, isAdding) {
    const [selected, open] = [this.selected, this.fighters.get(id)];
    this.selected = null;
    if (selected !== null && this.fighters.get(selected)?.includes(id)) {
      this.pairs = [...this.pairs.filter(([own, other]) => own !== selected || other !== id), [selected, id]];
    } else if (!isAdding && this.pairs.some(([creature]) => creature === id)) {
      this.pairs = this.pairs.filter(([creature]) => creature !== id);
    } else if (open?.length === 1 && open[0] !== undefined) {
      this.pairs = [...this.pairs.filter(([creature]) => creature !== id), [id, open[0]]];
    } else if (open && id !== selected) {
      this.selected = id;
    }
    this.redraw();
  }
}

/**
 * Gathers the objects that look the same, in the order they first appear.
 * @param {GameObject[]} objects
 * @param {(object: GameObject) => unknown} distinction Whatever else tells them apart.
 */
export function gather(objects, distinction) {
  const key = (/** @type {GameObject} */ object) => JSON.stringify([{ ...object, id: null }, distinction(object)]);
  return /** @type {[GameObject, ...GameObject[]][]} */ ([...Map.groupBy(objects, key).values()]);
}
