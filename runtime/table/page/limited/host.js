// What the host can do about an event, and what all are told of its cards.

import { button, html } from "../dom.js";
import { askName, showFriends } from "../friends.js";
import { confirm, showMenu, toast } from "../overlay.js";
import { request } from "../connection.js";
import { currentState, openScreen } from "../screens.js";
import { act, kindOf, listed } from "./event.js";

/**
 * @import { MenuItem } from "../overlay.js"
 * @import { LimitedEvent } from "./event.js"
 */

/** How many cards a note names. */
const NAMES_SHOWN = 6;

/**
 * Hands a person's seat to a bot, or back.
 * @param {LimitedEvent} event
 * @param {number} seat
 * @returns {MenuItem}
 */
export function handingOver(event, seat) {
  const [isOwn, name] = [seat === event.seat, event.entrants[seat]?.name];
  const hand = (/** @type {boolean} */ is_bot) => act(event, { hand: { seat, is_bot } }).catch(toast);
  if (event.bots[seat])
    return { label: isOwn ? "Take your seat back" : `Hand ${name}'s seat back`, run: () => hand(false) };
  const label = `Hand ${isOwn ? "your" : `${name}'s`} seat to a bot`;
  const text = "The bot picks, builds and plays at once. You can hand the seat back, but what the bot has done stays.";
  return { label, run: async () => (await confirm(`${label}?`, text, "Hand it over")) && hand(true) };
}

/**
 * @param {LimitedEvent} event
 * @returns {MenuItem[]}
 */
export function hostCommands(event) {
  if (!event.is_host) return [];
  const seats = event.entrants.flatMap(({ is_person }, seat) => (is_person && !event.is_over ? [seat] : []));
  const text = "Everyone's cards, decks and results are thrown away, and so are any games in progress.";
  const end = async () =>
    (await confirm(`End the ${kindOf(event)}?`, text, "End it")) && request("limited/end", event.id).catch(toast);
  return [...seats.map((seat) => handingOver(event, seat)), { label: `End the ${kindOf(event)}`, run: end }];
}

/**
 * @param {LimitedEvent} event
 * @returns {MenuItem[]}
 */
export function commands(event) {
  const leave = () => {
    sessionStorage.setItem(`left ${event.id}`, String(event.is_over));
    openScreen("lobby");
  };
  const company = [
    { label: "Change your name", run: askName },
    ...(event.is_host ? [{ label: "Friends and their links", run: showFriends }] : []),
  ];
  const isAmongFriends = currentState()?.is_among_friends && !event.is_over;
  return [{ label: "Go to the lobby", run: leave }, ...(isAmongFriends ? company : []), ...hostCommands(event)];
}

/**
 * Whether the person has seen an event's results, and gone on.
 * @param {LimitedEvent} event
 */
export const hasLeft = (event) => sessionStorage.getItem(`left ${event.id}`) === "true";

/** @param {LimitedEvent} event */
export function menuButton(event) {
  const open = () => {
    const anchor = document.querySelector("#limited .more");
    if (anchor instanceof HTMLElement) showMenu(anchor, commands(event));
  };
  return Object.assign(button("more", ["Menu"], open), { ariaHasPopup: "menu" });
}

/** @param {string[]} names */
function some(names) {
  const rest = names.length - NAMES_SHOWN;
  return listed(rest > 1 ? [...names.slice(0, NAMES_SHOWN), `${rest} others`] : names);
}

/**
 * What has become of edits to the set since the packs were opened.
 * @param {LimitedEvent} event
 */
export function editsNote(event) {
  const { changed = [], lost = [] } = event.edits ?? {};
  const isSame = changed.length === 0;
  const sentences = [
    event.updated.length > 0 && isSame && `Games from now on have the host's edits to ${some(event.updated)}.`,
    !isSame && `You have edited ${some(changed)}. This ${kindOf(event)} keeps its cards as they were, unless you say.`,
    lost.length > 0 && `Gone from your files or unfinished, and played here as before: ${some(lost)}.`,
  ].filter(Boolean);
  const take = !isSame && button("", ["Use the edited cards"], () => act(event, "take_edits").catch(toast));
  return sentences.length > 0 && html("div", "edits", [html("p", "", [sentences.join(" ")]), take]);
}
