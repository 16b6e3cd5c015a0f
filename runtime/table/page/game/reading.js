// Reading a card: in the preview at the side, or large in a menu over what can be done with it.

import { html, part, patch } from "../dom.js";
import { showMenu } from "../overlay.js";
import { withSymbols } from "../symbols.js";
import { fullCard, readingButton } from "./card.js";
import { badge, fullNotes, playerNotes } from "./notes.js";
import { capitalized, describeSeat } from "./players.js";
import { canShow, showZone, zonesOf } from "./zones.js";

/**
 * @import { Card, GameObject, PlayerView } from "../api.js"
 * @import { Choosing } from "./choosing.js"
 */

/** A gloss of more letters than this goes beside its card, and not under it. */
const FEW_WORDS = 130;

/** @type {number | null} The object in the preview. */
let previewed = null;

/**
 * What a card's picture does not say: its state, what its keywords mean, and its other faces.
 * @param {GameObject} object
 * @param {Choosing} choosing
 */
function gloss(object, choosing) {
  const faces = [...(object.underside ? [object.underside] : []), ...object.other_faces];
  const keywords = [object.card, ...faces].flatMap((it) => it?.keyword_abilities ?? []);
  const reminders = new Map(keywords.filter((it) => it.reminder).map((it) => [it.name, it.reminder]));
  const notes = fullNotes(object, choosing);
  const refusal = choosing.prompt?.refusals.find(([card]) => card === object.id)?.[1];
  return html("div", "gloss", [
    notes.length > 0 && html("div", "notes", notes.map(badge)),
    ...faces.map(otherFace),
    ...[...reminders].map(([name, reminder]) =>
      html("p", "", [html("b", "", withSymbols(capitalized(name))), " ", ...withSymbols(reminder)]),
    ),
    refusal && html("p", "refusal", withSymbols(refusal)),
  ]);
}

/** @param {Card} face */
function otherFace({ name, cost, type_line, text, printed_size }) {
  return html("div", "face", [
    html("p", "", [html("b", "", [name]), " ", ...withSymbols(cost)]),
    html("p", "hint", [[type_line, printed_size].filter(Boolean).join(", ")]),
    ...text.split("\n").map((line) => html("p", "", withSymbols(line))),
  ]);
}

/**
 * Shows an object in the preview. One that has gone leaves its picture there.
 * @param {Choosing} choosing
 * @param {number | null} id By default the one that is there, as it is now.
 */
export function drawPreview(choosing, id = previewed) {
  const object = choosing.objects.get(id);
  if (!object?.card || id === null) {
    if (id === previewed) part("preview").querySelector(".gloss")?.replaceChildren();
    return;
  }
  previewed = id;
  patch(part("preview"), [readingButton(object, fullCard(object, choosing.pictures)), gloss(object, choosing)]);
}

export function clearPreview() {
  previewed = null;
  part("preview").replaceChildren();
}

/**
 * @param {[number, ...number[]]} pile
 * @param {HTMLElement} anchor
 * @param {Choosing} choosing
 */
export function showReader(pile, anchor, choosing) {
  const [object, player] = [choosing.objects.get(pile[0]), choosing.playerAt(pile[0])];
  const actions = choosing.actions(pile);
  if (object) {
    const words = gloss(object, choosing);
    const both = [fullCard(object, choosing.pictures), words];
    showMenu(anchor, actions, words.textContent.length > FEW_WORDS ? both : [html("div", "gloss-below", both)]);
  } else if (player) {
    const zones = zonesOf(player, choosing).filter(canShow);
    const looks = zones.map((it) => ({ label: `${it.title} (${it.size})`, run: () => showZone(it, choosing) }));
    showMenu(anchor, actions.length > 0 ? actions : looks, [aboutPlayer(player, choosing)]);
  }
}

/**
 * @param {PlayerView} player
 * @param {Choosing} choosing
 */
function aboutPlayer(player, choosing) {
  const sizes = zonesOf(player, choosing).map((it) => `${it.size} in ${it.name.toLowerCase()}`);
  const notes = playerNotes(player, choosing);
  return html("div", "gloss", [
    html("p", "", [
      html("b", "", [capitalized(choosing.nameOf(player.id))]),
      ` ${describeSeat(choosing.game, player.player)}`,
    ]),
    html("p", "", [[`${player.life} life`, ...sizes].join(", ")]),
    notes.length > 0 && html("div", "notes", notes.map(badge)),
  ]);
}
