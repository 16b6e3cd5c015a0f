// Which screen the page shows. That is the person's game if they have one, or else the first that wants to be shown.

import { changed } from "./guard.js";
import { closeDialog } from "./overlay.js";

/**
 * @import { State } from "./api.js"
 * @typedef {{label: string, run: () => void, isOn?: boolean}} Command
 *
 * @typedef {object} Screen
 * @property {string} name It is also the origin of its games.
 * @property {HTMLElement} element It is added to the page, and hidden while another is shown.
 * @property {(state: State) => void} draw Called with each state while it is shown.
 * @property {(state: State) => boolean} [isWanted]
 * @property {(state: State) => Command[]} [entries] Its buttons in the lobby.
 * @property {(state: State) => Command[]} [commands] What the menu of one of its games offers.
 * @property {(state: State) => Command[]} [afterwards] What is offered after one. The last is the usual one.
 */

/** @type {Screen[]} */
const screens = [];
/** @type {State | null} */
let latest = null;
/** @type {{name: string, instead: string} | null} The person's own choice holds until what they chose it over changes. */
let chosen = null;

/** @param {Screen} screen */
export function addScreen(screen) {
  screens.push(screen);
  screen.element.hidden = true;
  if (!screen.element.isConnected) document.body.prepend(screen.element);
}

/** @param {string | undefined} name */
export const screenNamed = (name) => screens.find((screen) => screen.name === name);

export const currentState = () => latest;

/** @param {State} state */
export const lobbyEntries = (state) => screens.flatMap((screen) => screen.entries?.(state) ?? []);

/** @param {State} state */
function due(state) {
  const name = state.table ? "game" : (screens.find((screen) => screen.isWanted?.(state))?.name ?? "lobby");
  return { name, cause: `${name} ${state.table?.occasion.game}` };
}

/** @param {string} name */
export function openScreen(name) {
  if (!latest) return;
  chosen = { name, instead: due(latest).cause };
  showState(latest);
}

/** @param {State} next */
export function showState(next) {
  latest = next;
  const { name, cause } = due(next);
  if (chosen?.instead !== cause || (chosen.name === "game" && !next.table)) chosen = null;
  const shown = screenNamed(chosen?.name ?? name);
  if (!shown) return;
  if (shown.element.hidden) {
    closeDialog();
    for (const screen of screens) screen.element.hidden = screen !== shown;
    document.body.dataset.screen = shown.name;
    changed();
  }
  shown.draw(next);
}
