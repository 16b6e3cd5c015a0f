// The stack and the log.

import { html, part, patch } from "../dom.js";
import { withSymbols } from "../symbols.js";
import { handle, illustrated } from "./card.js";
import { title } from "./choosing.js";
import { badge, questionNotes } from "./notes.js";
import { capitalized, colored, playerName } from "./players.js";

/**
 * @import { GameObject, Snapshot } from "../api.js"
 * @import { Choosing } from "./choosing.js"
 */

/** The stack shows this many of its top objects, and any below them that can be chosen. */
const STACK_SHOWN = 40;

/** @param {Choosing} choosing */
export function drawStack(choosing) {
  const stack = choosing.view.stack.toReversed();
  const shown = stack.filter((it, depth) => depth < STACK_SHOWN || choosing.offersOf(it.id).length > 0);
  const heading = stack.length > 1 ? `Stack of ${stack.length}, from the top` : "Stack";
  const entries = shown.map((it) => handle([it], stackEntry(it, choosing), choosing));
  part("stack").hidden = stack.length === 0;
  patch(part("stack"), [html("h2", "", [heading]), html("div", "entries", entries)]);
}

/**
 * @param {GameObject} object
 * @param {Choosing} choosing
 */
function stackEntry(object, choosing) {
  const { card, controller, source, choices, targets } = object;
  const line = (/** @type {string} */ kind, /** @type {string} */ text) => html("span", kind, withSymbols(text));
  const words = html("div", "words", [
    html("b", "", [title(object)]),
    line("by", `${capitalized(playerName(choosing.game, controller))} · ${source === null ? "spell" : "ability"}`),
    source !== null && line("text", card?.text ?? ""),
    ...choices.map((it) => line("", capitalized(it))),
    targets.length > 0 && line("targets", `→ ${targets.map((it) => choosing.nameOf(it)).join(", ")}`),
    ...questionNotes(object.id, choosing).map(badge),
  ]);
  return colored(html("div", "entry", [illustrated(html("div", "art"), object, choosing.pictures), words]), controller);
}

/** @type {Snapshot["log"]} */
let logged = [];

/**
 * Adds the log's new lines, and returns them.
 * @param {Snapshot} game
 */
export function drawLog({ log }) {
  const parting = logged.findIndex((line, index) => line.text !== log[index]?.text);
  const kept = parting < 0 ? logged.length : parting;
  const [list, added] = [part("log"), log.slice(kept)];
  while (list.childElementCount > kept) list.lastElementChild?.remove();
  for (const line of added) list.append(html("li", line.is_heading ? "heading" : "", withSymbols(line.text)));
  logged = log;
  return added;
}
