// What lies across the top of every screen: a lost connection, a request to undo, and who is missing.

import { request } from "./connection.js";
import { button, fill, html, patch } from "./dom.js";
import { askName, copyLink } from "./friends.js";
import { changed } from "./guard.js";
import { toast } from "./overlay.js";
import { openScreen } from "./screens.js";

/**
 * @import { Player, State, Table } from "./api.js"
 * @import { Status } from "./connection.js"
 * @import { Child } from "./dom.js"
 */

const TROUBLES = {
  connected: "",
  lost: "The table does not answer. This page will rejoin as soon as it does.",
  refused: "This table is private, and this is not one of its links. Ask the host for yours.",
  unheard: "Moves arrive late: this link is open in too many tabs, or a proxy does not pass WebSockets on.",
};

const connection = Object.assign(html("div", ""), { id: "connection", role: "alert" });
const notices = Object.assign(html("div", ""), { role: "status" });
document.body.append(Object.assign(html("div", "", [connection, notices]), { id: "banners" }));
let shownRequest = "";

/**
 * @param {string} key
 * @param {Child[]} words
 * @param {Child[]} controls
 */
function banner(key, words, controls = []) {
  const element = html("div", `banner ${key}`, [html("div", "", words), ...controls]);
  element.dataset.key = key;
  return element;
}

/** @param {Status} status */
export function drawStatus(status) {
  if (document.body.dataset.connection === status) return;
  document.body.dataset.connection = status;
  fill(connection, [TROUBLES[status] && banner("trouble", [TROUBLES[status]])]);
}

/** @param {State} state */
export function drawBanners(state) {
  const { table, warning } = state;
  const isUnnamed = state.is_among_friends && !state.people.find((it) => it.id === state.me)?.is_named;
  const isInGame = document.body.dataset.screen === "game";
  patch(notices, [
    warning && banner("trouble", [warning]),
    table?.has_failed &&
      banner("trouble", ["A bot failed on its move, which is a bug. A saved game helps to report it."]),
    table && undoBanner(table),
    table && isInGame && absenceBanner(state, table),
    isInGame &&
      isUnnamed &&
      table?.game.view.turn === 0 &&
      banner("name", ["The others don't know your name yet."], [button("", ["Give a name"], askName)]),
    !isInGame &&
      table?.has_company &&
      table.game.prompt &&
      banner("turn", ["The game is waiting for you."], [button("", ["Go to it"], () => openScreen("game"))]),
  ]);
  const asked = table?.undo?.is_asked ? `${table.occasion.game} ${table.undo.id}` : "";
  if (asked && asked !== shownRequest) changed();
  shownRequest = asked;
}

/**
 * @param {Table} table
 * @param {Player[]} players
 */
function names({ game }, players) {
  const name = (/** @type {Player} */ it) => game.seats[it.charCodeAt(0) - 65]?.name || `Player ${it}`;
  return new Intl.ListFormat("en").format(players.map(name));
}

/** @param {Table} table */
function undoBanner(table) {
  const { undo, occasion } = table;
  if (!undo) return null;
  const answer = (/** @type {string} */ label, /** @type {boolean} */ agrees) =>
    button(agrees ? "option" : "", [label], () => {
      request("consent", { game: occasion.game, request: undo.id, agrees }).catch(toast);
    });
  if (undo.refused_by) {
    return banner("undo", [`${names(table, [undo.refused_by])} did not agree to undo.`], [answer("Close", false)]);
  } else if (!undo.is_asked) {
    const whose = undo.is_own ? "your" : `${names(table, [undo.by])}'s`;
    const words = `Waiting for ${names(table, undo.pending)} to allow ${whose} undo.`;
    return banner("undo", [words], [undo.is_own && answer("Withdraw", false)]);
  }
  const more = undo.line_count - undo.lines.length;
  const lines = [...undo.lines, ...(more > 0 ? [`… and ${more} more`] : [])].map((line) => html("li", "", [line]));
  const words = [
    html("b", "", [`${names(table, [undo.by])} asks to undo a move.`]),
    lines.length > 0 ? " This would be taken back:" : " Nothing in the log would change.",
    html("ul", "", lines),
  ];
  return banner(`undo request-${undo.id}`, words, [answer("Allow", true), answer("Refuse", false)]);
}

/**
 * @param {State} state
 * @param {Table} table
 */
function absenceBanner(state, table) {
  const awaited = table.game.waiting_for;
  if (!awaited || !table.away.includes(awaited)) return null;
  const name = names(table, [awaited]);
  const friend = state.people.find((it) => it.token && it.name === name);
  const copy = friend && button("", ["Copy their link"], () => copyLink(state, friend));
  return banner("absence", [`Waiting for ${name}, who is not connected.`], [copy]);
}
