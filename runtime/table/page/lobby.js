// Choosing decks and a bot, and the errors in the card files.

import { api } from "./api.js";
import { fill, html, part } from "./dom.js";
import { closeDialog, showDialog } from "./overlay.js";
import { withSymbols } from "./symbols.js";

/** @import { Deck, Lobby, Order, Table } from "./api.js" */

/** @type {Lobby | null} */
let known = null;
/** @type {(() => void) | null} Redraws the new-game form, if it has been opened. */
let redrawForm = null;

/** Asks what the card files now hold, and shows it. */
export async function refreshLobby() {
  const lobby = await api.lobby();
  if (JSON.stringify(lobby) === JSON.stringify(known)) return;
  known = lobby;
  const notice = part("card-errors");
  notice.hidden = lobby.errors.length === 0;
  notice.textContent = errorCount(lobby.errors);
  notice.onclick = () => showDialog("Errors in the card files", [errorList(lobby.errors)]);
  redrawForm?.();
}

/** @param {string[]} errors */
function errorCount(errors) {
  return `${errors.length} ${errors.length === 1 ? "error" : "errors"} in the card files`;
}

/** @param {string[]} errors */
function errorList(errors) {
  return html(
    "div",
    "errors",
    errors.map((error) => html("pre", "", [error])),
  );
}

/** @param {(table: Table) => void} onStart */
export async function openLobby(onStart) {
  await refreshLobby();
  if (!known) return;
  const order = structuredClone(known.proposal);
  const form = html("form", "lobby");
  const complaint = html("pre", "complaint");
  redrawForm = () => known && fill(form, [...fields(known, order), complaint]);
  redrawForm();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    api.start(order).then(
      (table) => {
        closeDialog();
        onStart(table);
      },
      (/** @type {Error} */ error) => (complaint.textContent = error.message),
    );
  });
  showDialog("New game", [form]);
}

/**
 * @param {Lobby} lobby
 * @param {Order} order It is changed as the person chooses.
 */
function fields(lobby, order) {
  const decks = ["Your deck", "Your opponent's deck"].map((legend, seat) => {
    const choices = lobby.decks.map((deck) =>
      radio(`deck-${seat}`, order.decks[seat] === deck.key, deckLabel(deck), () => (order.decks[seat] = deck.key)),
    );
    return html("fieldset", "decks", [html("legend", "", [legend]), html("div", "", choices)]);
  });
  const bots = lobby.bots.map((bot) => radio("bot", order.bot === bot, [bot], () => (order.bot = bot)));
  const firsts = /** @type {const} */ ([
    [null, "coin flip"],
    ["A", "you"],
    ["B", "the bot"],
  ]).map(([player, label]) => radio("first", order.first === player, [label], () => (order.first = player)));
  return [
    lobby.errors.length > 0 &&
      html("div", "warning", [html("h3", "", [errorCount(lobby.errors)]), errorList(lobby.errors)]),
    ...decks,
    html("footer", "", [
      html("fieldset", "inline", [html("legend", "", ["Bot"]), ...bots]),
      html("fieldset", "inline", [html("legend", "", ["First to play"]), ...firsts]),
      Object.assign(html("a", "gallery", ["See the cards"]), { href: "gallery/", target: "_blank" }),
      Object.assign(html("button", "primary", ["Start the game"]), { autofocus: true }),
    ]),
  ];
}

/** @param {Deck} deck */
function deckLabel({ name, colors, description, size, problem, warnings }) {
  const trouble = problem ?? warnings.join("\n");
  return [
    html("b", "", [name]),
    html("span", "cost", withSymbols(colors)),
    ...[description, size].filter(Boolean).map((text) => html("small", "", [text])),
    ...(trouble ? [html("small", "problem", [trouble])] : []),
  ];
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(Node | string)[]} label
 * @param {() => void} onChoose
 */
function radio(name, checked, label, onChoose) {
  const input = Object.assign(html("input", ""), { type: "radio", name, checked });
  input.addEventListener("change", onChoose);
  return html("label", "", [input, ...label]);
}
