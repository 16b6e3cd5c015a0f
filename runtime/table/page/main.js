// Joins the screens to the server, which holds all that they show.

import { drawBanners, drawStatus } from "./banners.js";
import { connect, isQuick, request, setQuick } from "./connection.js";
import { part } from "./dom.js";
import { askName, showFriends } from "./friends.js";
import { connectGame, showGame } from "./game.js";
import { drawCardErrors } from "./lobby.js";
import { toast } from "./overlay.js";
import { addScreen, currentState, openScreen, screenNamed, showState } from "./screens.js";

// The first that is wanted is shown.
import "./limited/screen.js";
import "./quest/screen.js";
import "./builder/screen.js";

/** @import { Action, Preferences, State } from "./api.js" */

/** The occasion of the action that is on its way. */
let answered = "";

/** @param {Action} action */
async function send(action) {
  const occasion = currentState()?.table?.occasion;
  // A second click must not answer a question that the person has not yet seen.
  if (!occasion || (answered === JSON.stringify(occasion) && action !== "concede")) return;
  const own = (answered = JSON.stringify(occasion));
  await request("act", { occasion, action }).catch(toast);
  if (answered === own) answered = "";
}

/** @param {Preferences} preferences */
function prefer(preferences) {
  request("prefer", preferences).catch(toast);
}

/** @param {"replay" | "position"} what */
function save(what) {
  request("save", what).then(({ path, caveat }) => toast(`Saved as ${path}${caveat && `.${caveat}`}`), toast);
}

function commands() {
  const state = currentState();
  if (!state?.table) return [];
  const { origin, preferences, has_company } = state.table;
  const discreet = {
    label: "Hide whether I hold a response",
    isOn: !preferences.pass_unless_able,
    run: () => prefer({ ...preferences, pass_unless_able: !preferences.pass_unless_able }),
  };
  return [
    ...(screenNamed(origin)?.commands?.(state) ?? []),
    state.is_host && { label: "Save the game as a replay", run: () => save("replay") },
    state.is_host && { label: "Save the position as a scenario", run: () => save("position") },
    state.is_among_friends && state.is_host && { label: "Friends and their links", run: showFriends },
    state.is_among_friends && { label: "Change your name", run: askName },
    { label: "Play without pauses", isOn: isQuick(), run: () => setQuick(!isQuick()).catch(toast) },
    has_company && discreet,
  ].filter((command) => command !== false);
}

function afterwards() {
  const state = currentState();
  if (!state) return [];
  const back = { label: "Back to the lobby", run: () => openScreen("lobby") };
  return [
    ...(state.is_host ? [{ label: "Save the replay", run: () => save("replay") }] : []),
    ...(screenNamed(state.table?.origin)?.afterwards?.(state) ?? [back]),
  ];
}

/** @param {State} state */
function draw(state) {
  showState(state);
  drawBanners(state);
  drawCardErrors(state);
  // A tab in the background shows when the others are waiting.
  const isAwaited = state.table?.has_company && (state.table.game.prompt || state.table.undo?.is_asked);
  const hasPack = state.is_among_friends && state.limited?.draft?.pack.length;
  document.title = isAwaited || hasPack ? "● Your move · Cardwright" : "Cardwright";
}

connectGame({ send, prefer, commands, afterwards });
addScreen({ name: "game", element: part("game"), draw: ({ table }) => table && showGame(table) });
connect(draw, drawStatus);
