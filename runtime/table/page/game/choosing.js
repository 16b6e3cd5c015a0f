// One state of the game, with what can be done to each card and player in it.

import { closeDialog } from "../overlay.js";
import { Declaration } from "./declaration.js";
import { playerName } from "./players.js";

/**
 * @import { Action, GameObject, Offer, Pair, Table } from "../api.js"
 * @import { MenuItem } from "../overlay.js"
 * @typedef {Offer & {index: number}} NumberedOffer
 * @typedef {[GameObject, ...GameObject[]]} Pile Objects that look the same.
 */

export class Choosing {
  /**
   * @param {Table} table
   * @param {(action: Action) => void} send
   * @param {() => void} redraw
   */
  constructor(table, send, redraw) {
    const { game } = table;
    const { view, prompt } = game;
    /** It is replaced when something changes without a move, such as who is connected. */
    this.table = table;
    this.view = view;
    this.prompt = prompt;
    this.pictures = table.pictures;
    this.send = send;
    this.redraw = redraw;
    const isDeclaring = prompt?.shape === "attack" || prompt?.shape === "block";
    // Not the revision, so that the picks outlast a restart of the server too.
    const moment = isDeclaring && JSON.stringify([view.turn, game.log.length, game.log.at(-1), prompt]);
    this.declaration = prompt && moment ? new Declaration(prompt, moment) : null;
    /** @type {NumberedOffer[]} */
    this.offers = (prompt?.offers ?? []).map((offer, index) => ({ ...offer, index }));
    this.offersByObject = Map.groupBy(this.offers, (offer) => offer.object);
    const held = view.players.flatMap((it) => [
      ...[it.hand, it.graveyard, it.sideboard, it.designations].flat(),
      ...it.known_library.map(([, card]) => card),
      ...(it.venture ? [it.venture[0]] : []),
    ]);
    const shared = [view.battlefield, view.stack, view.exile, view.command, view.emblems, view.phased_out].flat();
    const objects = [...(prompt?.cards ?? []), ...shared, ...held].filter((it) => it.id !== null);
    this.objects = new Map(objects.map((it) => [it.id, it]));
  }

  get game() {
    return this.table.game;
  }

  /** @returns {Pair[]} */
  get attacks() {
    return this.declaration?.isAttack ? this.declaration.pairs : this.view.attacks;
  }

  /** @returns {Pair[]} With several defenders, some have blocked already. */
  get blocks() {
    return [...this.view.blocks, ...(this.declaration?.isAttack === false ? this.declaration.pairs : [])];
  }

  /** @param {number | null} id */
  offersOf(id) {
    return (id !== null && this.offersByObject.get(id)) || [];
  }

  /** @param {number | null} id */
  playerAt(id) {
    return this.view.players.find((it) => it.id === id);
  }

  /** @param {number | null} id An object or a player. */
  nameOf(id) {
    const [player, object] = [this.playerAt(id), this.objects.get(id)];
    if (player) return playerName(this.game, player.player);
    return object ? title(object) + (object.number ? ` #${object.number}` : "") : "something that has gone";
  }

  /**
   * The player who is attacked, or whose planeswalker or battle is.
   * @param {number} id
   */
  defenderOf(id) {
    const object = this.objects.get(id);
    return this.playerAt(id)?.player ?? object?.protector ?? object?.controller;
  }

  /**
   * The classes that show what can be, or has been, done with something.
   * @param {number | null} id
   */
  marks(id) {
    if (id === null) return [];
    const { declaration, prompt } = this;
    const isWanted = declaration?.isCounterpart(id);
    const mark = prompt?.marks.find((it) => it.object === id);
    const marks = {
      lit: isWanted || declaration?.fighters.has(id) || this.offersOf(id).some((offer) => !offer.is_mana_ability),
      wanted: isWanted,
      picked: declaration?.selected.includes(id) || prompt?.picked.includes(id) || mark?.is_subject === false,
      subject: mark?.is_subject,
      attacking: this.attacks.some(([attacker]) => attacker === id),
      blocking: this.blocks.some(([blocker]) => blocker === id),
    };
    return Object.entries(marks).flatMap(([name, applies]) => (applies ? [name] : []));
  }

  /** @param {NumberedOffer} offer */
  answer({ index }) {
    closeDialog();
    this.send({ answer: index });
  }

  /**
   * Changes the picks, and shows them.
   * @param {(declaration: Declaration) => void} change
   */
  declare(change) {
    if (this.declaration) change(this.declaration);
    this.redraw();
  }

  /**
   * All that can be done with a pile of like things.
   * @param {[number, ...number[]]} pile
   * @returns {MenuItem[]}
   */
  actions(pile) {
    const [[id], { declaration }] = [pile, this];
    if (!declaration) return this.offersOf(id).map((it) => ({ label: it.label, run: () => this.answer(it) }));
    const item = (/** @type {string} */ label, /** @type {(it: Declaration) => void} */ change) => ({
      label,
      run: () => this.declare(change),
    });
    const verb = declaration.isAttack ? "Attack" : "Block";
    if (declaration.isCounterpart(id)) return [item(`${verb} ${this.nameOf(id)}`, (it) => it.assign(id))];
    if (!declaration.fighters.has(id)) return [];
    const free = pile.filter((it) => !declaration.isEngaged(it));
    const blocks = this.blocks.filter(([blocker]) => blocker === id).length;
    const canBlockMore = blocks > 0 && blocks < (declaration.fighters.get(id)?.length ?? 0);
    return [
      free.length > 0 && item(pile.length > 1 ? `${verb} with one more` : verb, (it) => it.pick(free.slice(0, 1))),
      free.length > 1 && item(`${verb} with all ${pile.length}`, (it) => it.pick(free)),
      canBlockMore && item("Block another attacker too", (it) => it.select(id)),
      free.length < pile.length && item(`Don't ${verb.toLowerCase()}`, (it) => it.release(pile)),
    ].filter((it) => it !== false);
  }
}

/** @param {GameObject} object */
export function title(object) {
  return object.card?.name || (object.is_face_down ? "Face-down card" : "Unknown card");
}

/**
 * Gathers the objects that look the same, in the order they first appear.
 * @param {GameObject[]} objects
 * @param {(object: GameObject) => unknown} distinction Whatever else tells them apart.
 */
export function gather(objects, distinction) {
  const key = (/** @type {GameObject} */ it) => JSON.stringify([{ ...it, id: null, number: null }, distinction(it)]);
  return /** @type {Pile[]} */ ([...Map.groupBy(objects, key).values()]);
}
