// The screen of a draft or a sealed event: the picks, then the person's deck or the matches.

import { DeckBuilder } from "../builder/builder.js";
import { latestOnly } from "../builder/latest.js";
import { request } from "../connection.js";
import { button, fill, html, patch } from "../dom.js";
import { changed, isKeyboard } from "../guard.js";
import { toast } from "../overlay.js";
import { addScreen, currentState, openScreen } from "../screens.js";
import { Drafting } from "./drafting.js";
import { act, hasDeck, kindOf, nameOf } from "./event.js";
import { commands, hasLeft, hostCommands } from "./host.js";
import { matches } from "./matches.js";
import { planEvent } from "./planning.js";

/**
 * @import { State } from "../api.js"
 * @import { LimitedEvent } from "./event.js"
 */

const element = Object.assign(html("div", ""), { id: "limited" });
const overview = html("div", "matches");
/** @type {{id: number, screen: Drafting} | null} */
let drafting = null;
/** @type {{id: number, cards: string, screen: DeckBuilder} | null} */
let building = null;
/** What the overview last asked of the person. */
let asked = "";

/**
 * Whether the person has their deck open. It outlasts a reload.
 * @param {LimitedEvent} event
 */
function isBuilding(event) {
  if (event.seat === null || event.bots[event.seat] || !event.deck) return false;
  const stored = sessionStorage.getItem(`building ${event.id}`);
  return stored === null ? !hasDeck(event) : stored === "true";
}

/** @param {boolean} isOpen */
function showDeck(isOpen) {
  const state = currentState();
  if (!state?.limited) return;
  sessionStorage.setItem(`building ${state.limited.id}`, String(isOpen));
  draw(state);
}

/** @param {LimitedEvent} event */
function builderFor(event) {
  const now = () => currentState()?.limited ?? event;
  const save = latestOnly(() => act(event, { deck: screen.deck }));
  const finish = () => save().then(() => showDeck(false), toast);
  const heading = () => {
    const [{ game, rounds, seat }, title] = [now(), html("h2", "", ["Your deck"])];
    const rival = game && rounds[game.round]?.[game.table]?.seats.find((it) => it !== seat);
    return [title, typeof rival === "number" && html("span", "hint", [`Next you play ${nameOf(now(), rival)}.`])];
  };
  const screen = new DeckBuilder({
    ask: (action) => request("limited/builder", { event: event.id, action }),
    deck: event.deck ?? {},
    onChange: () => save().catch(toast),
    heading,
    actions: (isPlayable) => [button(isPlayable ? "primary" : "", [isPlayable ? "Done" : "See the matches"], finish)],
    menu: () => commands(now()),
  });
  sessionStorage.setItem(`building ${event.id}`, "true");
  return { id: event.id, cards: event.cards_version, screen };
}

/** @param {HTMLElement} part */
function show(part) {
  if (part.parentElement === element) return;
  fill(element, [part]);
  changed();
}

/** @param {State} state */
function draw({ limited: event }) {
  if (!event) return openScreen("lobby");
  if (building?.id !== event.id || !isBuilding(event)) building = null;
  if (event.draft) {
    if (drafting?.id !== event.id) drafting = { id: event.id, screen: new Drafting() };
    show(drafting.screen.element);
    drafting.screen.draw(event);
  } else if (isBuilding(event)) {
    building ??= builderFor(event);
    show(building.screen.element);
    if (building.cards !== event.cards_version) building.screen.reload();
    building.cards = event.cards_version;
    building.screen.draw();
  } else {
    drawMatches(event);
  }
}

/** @param {LimitedEvent} event */
function drawMatches(event) {
  const isNew = overview.parentElement !== element;
  show(overview);
  patch(
    overview,
    matches(event, () => showDeck(true)),
  );
  const question = overview.querySelector(".next .controls")?.textContent ?? "";
  if (question !== asked) changed();
  const usual = overview.querySelector(".next .primary");
  if ((isNew || question !== asked) && isKeyboard() && usual instanceof HTMLElement) usual.focus();
  asked = question;
}

/** @param {State} state */
function entries({ limited: event, is_host }) {
  if (!event) return is_host ? [{ label: "Draft or sealed", run: planEvent }] : [];
  const label = event.is_over ? `Results of the ${kindOf(event)}` : `Back to the ${kindOf(event)}`;
  return [{ label, run: () => openScreen("limited") }];
}

addScreen({
  name: "limited",
  element,
  draw,
  entries,
  isWanted: ({ limited: event }) => !!event && event.seat !== null && !(event.is_over && hasLeft(event)),
  commands: ({ limited: event }) => [
    { label: "See the standings", run: () => openScreen("limited") },
    ...(event ? hostCommands(event) : []),
  ],
  afterwards: () => [{ label: "Go on", run: () => request("leave").catch(toast) }],
});
