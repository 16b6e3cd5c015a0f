// What pointing at and pressing a card or a player does.

import { part } from "../dom.js";
import { followArrow } from "../focus.js";
import { isKeyboard, isTouch } from "../guard.js";
import { showMenu, toast } from "../overlay.js";
import { onKey } from "./keys.js";
import { drawPreview, showReader } from "./reading.js";

/** @import { Choosing } from "./choosing.js" */

/** @param {Event} event */
function pileUnder({ target }) {
  const element = target instanceof Element ? target.closest("[data-ids], [data-reads]") : null;
  if (!(element instanceof HTMLElement)) return null;
  const ids = (element.dataset.ids ?? element.dataset.reads ?? "").split(" ").map(Number);
  return { element, ids: /** @type {[number, ...number[]]} */ (ids) };
}

/**
 * A mouse or a key makes the plain move at once, and opens a menu for any other. A finger reads the card first. A pick
 * of an attacker or a blocker needs neither, since it is confirmed later.
 * @param {MouseEvent} event
 * @param {Choosing} choosing
 */
function press(event, choosing) {
  const under = pileUnder(event);
  if (!under) return;
  const { element, ids } = under;
  if (element.dataset.reads) return showReader(ids, element, choosing);
  drawPreview(choosing, ids[0]);
  if (choosing.declaration?.press(ids, event.shiftKey)) return choosing.redraw();
  const [offer, other] = choosing.offersOf(ids[0]);
  const refusal = choosing.prompt?.refusals.find(([card]) => card === ids[0]);
  // A dialog may hide the question.
  if (isTouch() || element.closest("dialog")) showReader(ids, element, choosing);
  else if (offer?.is_plain && !other && !offer.is_mana_ability) choosing.answer(offer);
  else if (offer) showMenu(element, choosing.actions(ids));
  else if (refusal) toast(refusal[1]);
  else showReader(ids, element, choosing);
}

/**
 * Previews what is pointed at, and rings what an option is about.
 * @param {Event} event
 * @param {Choosing} choosing
 */
function point(event, choosing) {
  const option = event.target instanceof Element ? event.target.closest("[data-about]") : null;
  const about = option?.getAttribute("data-about")?.split(" ") ?? [];
  for (const it of document.querySelectorAll(".about")) it.classList.remove("about");
  for (const id of about) document.querySelectorAll(`[data-ids~="${id}"]`).forEach((it) => it.classList.add("about"));
  const id = pileUnder(event)?.ids[0] ?? about.map(Number)[0];
  if (id !== undefined) drawPreview(choosing, id);
}

/** @param {() => Choosing | null} current Nothing while another screen is shown. */
export function listen(current) {
  /**
   * @template {keyof DocumentEventMap} Kind
   * @param {Kind} kind
   * @param {(event: DocumentEventMap[Kind], choosing: Choosing) => void} react
   */
  const on = (kind, react) =>
    document.addEventListener(kind, (event) => {
      const choosing = current();
      if (choosing) react(event, choosing);
    });
  const read = (/** @type {Event} */ event, /** @type {Choosing} */ choosing) => {
    const under = pileUnder(event);
    if (!under) return;
    event.preventDefault();
    showReader(under.ids, under.element, choosing);
  };
  /** @type {EventTarget | null} */
  let pointed = null;

  on("click", press);
  on("contextmenu", read);
  // A pointer leaves the focus on the gold button, so that Space never presses a card that was only clicked to be read.
  on("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("#game button")) event.preventDefault();
  });
  part("hand").addEventListener("wheel", ({ deltaY }) => part("hand").scrollBy(deltaY, 0), { passive: true });
  // Not `pointerover`: a card that slides under a resting pointer must not push a new spell out of the preview.
  on("pointermove", (event, choosing) => {
    if (event.target !== pointed && event.pointerType === "mouse") point(event, choosing);
    pointed = event.target;
  });
  on("focusin", (event, choosing) => isKeyboard() && point(event, choosing));
  on("keydown", (event, choosing) => {
    if (event.key.toLowerCase() === "r" && !event.ctrlKey && !event.metaKey) read(event, choosing);
    const isInZone = event.target instanceof Element && event.target.matches("#dialog .object");
    if (isInZone) followArrow(event, part("dialog"));
    else onKey(event);
  });
}
