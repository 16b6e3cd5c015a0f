// Keeps the page in step with the server, which holds the game.

import { api } from "./api.js";
import { connectGame, showGame } from "./game.js";
import { openLobby, refreshLobby } from "./lobby.js";
import { toast } from "./overlay.js";

/** @import { Action, Preferences, Table } from "./api.js" */

/** How long each thing that happens stays in view, in milliseconds; a spell of the bot's stays longer. */
const [PAUSE, SPELL_PAUSE] = [380, 1200];
const CARD_FILE_POLL = 2500;

/** @type {Table | null} */
let table = null;
let pauseTimer = 0;
/** Requests go one at a time, in order. */
let queue = Promise.resolve();
let pending = 0;

const isQuick = () => localStorage.getItem("quick") === "true";

/** @param {() => Promise<Table>} request */
function update(request) {
  clearTimeout(pauseTimer);
  pending += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(request)
    .then(show, async (error) => {
      toast(error);
      // An illegal declaration stays on the table to be mended; a page that is out of date catches up.
      const latest = await api.table();
      if (latest.revision !== table?.revision) show(latest);
    })
    .catch(toast)
    .finally(() => {
      pending -= 1;
      document.body.ariaBusy = String(pending > 0);
    });
}

/** @param {Action} action */
function send(action) {
  // A second click must not answer a question that the person has not yet seen.
  const interrupts = (action === "undo" || action === "concede") && !table?.game?.prompt;
  if (pending === 0 || interrupts) update(() => api.act(table?.revision ?? 0, action));
}

/** @param {Preferences} preferences */
function prefer(preferences) {
  update(() => api.prefer(preferences));
}

/** @param {Table} next */
function show(next) {
  const { game } = next;
  table = next;
  clearTimeout(pauseTimer);
  showGame(next);
  if (!game) return newGame();
  if (!game.prompt && !game.result) {
    const top = game.view.stack.at(-1);
    const pause = isQuick() ? 0 : top?.controller === "B" && top.source === null ? SPELL_PAUSE : PAUSE;
    pauseTimer = setTimeout(() => update(() => api.act(next.revision, "continue")), pause);
  }
}

function newGame() {
  openLobby((started) => update(async () => started)).catch(toast);
}

/** @param {"replay" | "position"} what */
function save(what) {
  api.save(what).then(({ path }) => toast(`Saved as ${path}`), toast);
}

function commands() {
  const inGame = [
    { label: "Save the game as a replay", run: () => save("replay") },
    { label: "Save the position as a scenario", run: () => save("position") },
  ];
  return [
    { label: "New game", run: newGame },
    ...(table?.game ? inGame : []),
    { label: "Play without pauses", isOn: isQuick(), run: () => localStorage.setItem("quick", String(!isQuick())) },
  ];
}

const afterwards = () => [
  { label: "Save the replay", run: () => save("replay") },
  { label: "New game", run: newGame },
];

connectGame({ send, prefer, commands, afterwards });
// A server that has gone is reported on the next click, not at every poll.
const pollCardFiles = () => document.hidden || refreshLobby().catch(() => {});
setInterval(pollCardFiles, CARD_FILE_POLL);
pollCardFiles();
update(api.table);
