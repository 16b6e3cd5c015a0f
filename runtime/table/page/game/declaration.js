// The attackers or blockers that have been picked and not yet confirmed.

/**
 * @import { Pair, Prompt } from "../api.js"
 * @typedef {{pairs: Pair[], selected: number[]}} Picks Selected creatures wait for what they attack or block.
 */

const STORAGE_KEY = "picks";

export class Declaration {
  /** @type {Picks[]} How they stood after each pick. */
  #history;
  #moment;

  /**
   * @param {Prompt} prompt
   * @param {string} moment What tells this question from others. Picks that were made for it before a reload come back.
   */
  constructor(prompt, moment) {
    this.isAttack = prompt.shape === "attack";
    this.fighters = new Map(prompt.fighters);
    this.required = prompt.required;
    this.#moment = moment;
    const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    this.#history = stored?.moment === moment ? stored.history : [];
  }

  static forget() {
    sessionStorage.removeItem(STORAGE_KEY);
  }

  get pairs() {
    return this.#history.at(-1)?.pairs ?? this.required;
  }

  get selected() {
    return this.#history.at(-1)?.selected ?? [];
  }

  /** What the selected creatures can attack or block. */
  get counterparts() {
    return [...new Set(this.selected.flatMap((it) => this.fighters.get(it) ?? []))];
  }

  /** @param {number} id */
  isCounterpart(id) {
    return this.selected.some((it) => this.fighters.get(it)?.includes(id));
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** @param {number} creature */
  isEngaged(creature) {
    return this.selected.includes(creature) || this.pairs.some(([it]) => it === creature);
  }

  /**
   * Takes a press on a pile of like things, and says whether it meant anything. Each press on a pile of creatures adds
   * one, and the press after the last takes them all back.
   * @param {[number, ...number[]]} pile
   * @param {boolean} isShifted It takes a whole pile, or lets a blocker block one more.
   */
  press(pile, isShifted) {
    const free = pile.filter((it) => !this.isEngaged(it));
    if (this.isCounterpart(pile[0])) this.assign(pile[0]);
    else if (!this.fighters.has(pile[0])) return false;
    else if (free.length > 0) this.pick(isShifted ? free : free.slice(0, 1));
    else if (isShifted && !this.isAttack) this.select(pile[0]);
    else this.release(pile);
    return true;
  }

  /**
   * A creature that has only one thing to attack or block needs no second step.
   * @param {number[]} creatures
   */
  pick(creatures) {
    const [pairs, selected] = [[...this.pairs], [...this.selected]];
    for (const creature of creatures.filter((it) => !this.isEngaged(it))) {
      const [first, second] = this.fighters.get(creature) ?? [];
      if (second !== undefined) selected.push(creature);
      else if (first !== undefined) pairs.push([creature, first]);
    }
    this.#change({ pairs, selected });
  }

  /** @param {number} creature */
  select(creature) {
    this.#change({ selected: [...new Set([...this.selected, creature])] });
  }

  /** @param {number} counterpart */
  assign(counterpart) {
    const able = this.selected.filter((it) => this.fighters.get(it)?.includes(counterpart));
    const kept = this.pairs.filter(([own, other]) => other !== counterpart || !able.includes(own));
    const added = able.map((it) => /** @type {Pair} */ ([it, counterpart]));
    this.#change({ pairs: [...kept, ...added], selected: this.selected.filter((it) => !able.includes(it)) });
  }

  /** @param {number[]} creatures */
  release(creatures) {
    this.#change({
      pairs: this.pairs.filter(([it]) => !creatures.includes(it)),
      selected: this.selected.filter((it) => !creatures.includes(it)),
    });
  }

  deselect() {
    this.#change({ selected: [] });
  }

  undo() {
    this.#history.pop();
    this.#store();
  }

  /** @param {Partial<Picks>} change */
  #change(change) {
    const before = { pairs: this.pairs, selected: this.selected };
    const after = { ...before, ...change };
    if (JSON.stringify(after) !== JSON.stringify(before)) this.#history.push(after);
    this.#store();
  }

  #store() {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ moment: this.#moment, history: this.#history }));
  }
}
