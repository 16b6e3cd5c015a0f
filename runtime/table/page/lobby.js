// The lobby: the next game's rules, seats and decks, and the errors in the card files.

import { request } from "./connection.js";
import { button, fill, html, part, patch } from "./dom.js";
import { friendsPanel } from "./friends.js";
import { closeDialog, confirm, showDialog, toast } from "./overlay.js";
import { addScreen, currentState, lobbyEntries, openScreen } from "./screens.js";
import { withSymbols } from "./symbols.js";

/**
 * @import { Deck, Edit, PlannedSeat, Player, State } from "./api.js"
 * @import { Child } from "./dom.js"
 * @typedef {[label: string, edit: Edit | null, group?: string]} Choice
 */

const SEATS = /** @type {Player[]} */ ([..."ABCDEFGH"]);
const DECK_GROUPS = { file: "Your decks", random: "", bundled: "Bundled decks", pasted: "" };

const element = Object.assign(html("div", ""), { id: "lobby" });
/** @type {{text: string, about: string} | null} Why the game did not start. It goes when what it was about changes. */
let complaint = null;
let isStarting = false;
/** Edits go in the order that they were made, and the game starts after them. */
let edits = Promise.resolve();

addScreen({
  name: "lobby",
  element,
  draw,
  commands: (state) => [wayBack(state)],
  afterwards: (state) => [wayBack(state)],
});

/** @param {State} state */
function wayBack({ is_host }) {
  return { label: is_host ? "New game" : "Back to the lobby", run: () => openScreen("lobby") };
}

function redraw() {
  const state = currentState();
  if (state) draw(state);
}

/** @param {Edit} change */
function edit(change) {
  edits = edits.then(() => request("plan", change)).catch((error) => (toast(error), redraw()));
}

element.addEventListener("change", ({ target }) => {
  const change = target instanceof HTMLSelectElement && JSON.parse(target.value);
  if (change) edit(change);
});

/**
 * Makes a list the deck of the person's seat in the next game, and goes to the lobby.
 * @param {string} text
 */
export async function bringDeck(text) {
  const state = currentState();
  const seat = state && SEATS[state.lobby.seats.findIndex((it) => isOwn(state, it))];
  if (!seat) throw new Error("You have no seat in the next game.");
  await request("plan", { paste: [seat, text] });
  openScreen("lobby");
}

/**
 * @param {State} state
 * @param {PlannedSeat} seat
 */
const isOwn = ({ me }, { occupant }) => "person" in occupant && occupant.person === me;

/** @param {State} state */
function draw(state) {
  const { lobby, is_host } = state;
  if (complaint?.about !== JSON.stringify(lobby)) complaint = null;
  const gallery = Object.assign(html("a", "", ["See the cards"]), { href: "gallery/", target: "_blank" });
  const entries = lobbyEntries(state).map(({ label, run }) => button("", [label], run));
  const seats = lobby.seats.map((seat, index) => seatRow(state, seat, SEATS[index] ?? "A"));
  patch(element, [
    html("header", "", [html("h1", "", ["Cardwright"]), html("nav", "", [...entries, is_host && gallery])]),
    html("main", "sheet", [
      html("header", "", [html("h2", "", [is_host ? "New game" : "The next game"]), ...terms(state)]),
      html("div", "scrolling", [
        lobby.errors.length > 0 &&
          html("div", "warning", [html("h3", "", [errorCount(lobby.errors)]), errorList(lobby.errors)]),
        html("ol", "seats", seats),
      ]),
      complaint && Object.assign(html("pre", "complaint", [complaint.text]), { role: "alert" }),
      html("footer", "", footer(state)),
    ]),
    state.is_among_friends && friendsPanel(state),
  ]);
  for (const list of element.querySelectorAll("select")) list.value = list.dataset.value ?? "";
}

/**
 * @param {string} label
 * @param {Choice[]} options
 * @param {Edit | null} present The edit that would change nothing.
 */
function select(label, options, present) {
  const groups = [...Map.groupBy(options, (option) => option[2] ?? "")].flatMap(([group, members]) => {
    const items = members.map(([text, change]) => new Option(text, JSON.stringify(change)));
    return group ? [Object.assign(html("optgroup", "", items), { label: group })] : /** @type {Child[]} */ (items);
  });
  const list = Object.assign(html("select", "", groups), { ariaLabel: label });
  list.dataset.value = JSON.stringify(present);
  return list;
}

/**
 * @param {State} state
 * @param {PlannedSeat} seat
 */
function occupantName({ people, me, is_among_friends }, { occupant }) {
  if ("bot" in occupant) return `${occupant.bot.replace(/^./, (it) => it.toUpperCase())} bot`;
  const name = people.find((it) => it.id === occupant.person)?.name ?? "";
  return occupant.person !== me ? name : is_among_friends ? `${name} (you)` : "You";
}

/** @param {State} state */
function terms(state) {
  const { rules, first, seats } = state.lobby;
  if (!state.is_host) return [html("span", "hint", [rules === "commander" ? "Commander, 40 life" : "20 life"])];
  /** @type {Choice[]} */
  const variants = [
    ["Ordinary", { rules: "ordinary" }],
    ["Commander", { rules: "commander" }],
  ];
  /** @type {Choice[]} */
  const firsts = seats.map((seat, at) => [`${SEATS[at]}: ${occupantName(state, seat)}`, { first: SEATS[at] ?? null }]);
  return [
    html("label", "", ["Rules", select("Rules", variants, { rules })]),
    html("label", "", ["First", select("First to play", [["By chance", { first: null }], ...firsts], { first })]),
  ];
}

/**
 * @param {State} state
 * @param {PlannedSeat} seat
 * @param {Player} letter
 */
function seatRow(state, seat, letter) {
  const { is_host, lobby } = state;
  const mayChoose = is_host || isOwn(state, seat);
  const remove = button("quiet", ["✕"], () => edit({ remove_seat: letter }));
  remove.ariaLabel = `Remove seat ${letter}`;
  const paste = button("", [seat.pasted ? "Edit the list" : "Paste a list"], () => askList(letter, seat.pasted));
  const row = html("li", isOwn(state, seat) ? "own" : "", [
    html("b", "letter", [letter]),
    is_host ? occupantSelect(state, seat, letter) : html("span", "", [occupantName(state, seat)]),
    mayChoose ? deckSelect(lobby.decks, seat, letter) : html("span", "", [seat.deck_name]),
    mayChoose && paste,
    is_host && lobby.seats.length > 2 && remove,
    seat.deck && deckFacts(seat.deck),
  ]);
  row.dataset.key = letter;
  return row;
}

/**
 * @param {State} state
 * @param {PlannedSeat} seat
 * @param {Player} letter
 */
function occupantSelect(state, seat, letter) {
  const occupants = [...state.people.map(({ id }) => ({ person: id })), ...state.lobby.bots.map((bot) => ({ bot }))];
  /** @type {Choice[]} */
  const options = occupants.map((it) => [occupantName(state, { ...seat, occupant: it }), { seat: [letter, it] }]);
  if (state.is_among_friends) options.push(["Invite a friend…", { invite: letter }]);
  return select(`Who has seat ${letter}`, options, { seat: [letter, seat.occupant] });
}

/**
 * @param {Deck[]} decks
 * @param {PlannedSeat} seat
 * @param {Player} letter
 */
function deckSelect(decks, { deck, deck_name }, letter) {
  const label = (/** @type {Deck} */ it) => (it.problem ? `${it.name} (cannot be played)` : it.name);
  /** @type {Choice[]} */
  const options = decks.map((it) => [label(it), { deck: [letter, it.key] }, DECK_GROUPS[it.source]]);
  const isListed = deck && deck.source !== "pasted";
  if (!isListed) options.unshift([deck_name, null]);
  return select(`The deck of seat ${letter}`, options, isListed ? { deck: [letter, deck.key] } : null);
}

/** @param {Deck} deck */
function deckFacts({ colors, description, size, problem, warnings }) {
  const trouble = problem ?? warnings.join("\n");
  return html("div", "facts", [
    colors && html("span", "cost", withSymbols(colors)),
    html("small", "hint", [[description, size].filter(Boolean).join(" · ")]),
    trouble && html("small", "problem", [trouble]),
  ]);
}

/**
 * @param {Player} seat
 * @param {string | null} text
 */
function askList(seat, text) {
  const field = Object.assign(html("textarea", ""), { value: text ?? "", required: true, spellcheck: false });
  Object.assign(field, { ariaLabel: "The deck list", placeholder: "4 Lightning Bolt\n20 Mountain\n…" });
  const faults = Object.assign(html("pre", "complaint"), { role: "alert" });
  const submit = html("button", "primary", ["Use this list"]);
  const hint = html("p", "hint", ["A count and a name on each line, or a list as another program exports it."]);
  const form = html("form", "asking-text", [hint, field, faults, submit]);
  form.onsubmit = async (event) => {
    event.preventDefault();
    Object.assign(submit, { disabled: true, textContent: "Looking up the cards…" });
    faults.textContent = "";
    await request("plan", { paste: [seat, field.value] }).then(closeDialog, (it) => (faults.textContent = it.message));
    Object.assign(submit, { disabled: false, textContent: "Use this list" });
  };
  showDialog(`A deck for seat ${seat}`, [form]);
  field.focus();
}

/** @param {State} state */
function footer(state) {
  const { lobby, is_host } = state;
  const game = lobby.game?.is_seated && lobby.game;
  const goBack = () => game && request("return", game.id).then(() => openScreen("game"), toast);
  const isRunning = lobby.game && !lobby.game.is_over;
  const waiting = isRunning && !game ? "A game is going on without you." : "The host starts the game.";
  return [
    is_host && lobby.seats.length < SEATS.length && button("", ["Add a seat"], () => edit("add_seat")),
    html("span", "hint", [(!is_host || (isRunning && !game)) && waiting]),
    game && button(isRunning ? "option" : "", [isRunning ? "Back to the game" : "See the last game"], goBack),
    is_host && Object.assign(button("primary", ["Start the game"], start), { disabled: isStarting }),
  ];
}

async function start() {
  const state = currentState();
  if (!state || isStarting) return;
  const { game } = state.lobby;
  const warning = "The game that is going on ends for everyone.";
  if (state.is_among_friends && game && !game.is_over && !(await confirm("Start another game?", warning, "Start"))) {
    return;
  }
  isStarting = true;
  redraw();
  await edits;
  await request("start", game?.id ?? null).catch((error) => {
    complaint = { text: error.message, about: JSON.stringify(currentState()?.lobby) };
  });
  isStarting = false;
  redraw();
}

/**
 * The game's notice of errors, and its dialog if that is open.
 * @param {State} state
 */
export function drawCardErrors({ lobby: { errors } }) {
  const notice = part("card-errors");
  notice.hidden = errors.length === 0;
  notice.textContent = errorCount(errors);
  notice.onclick = () => showDialog("Errors in the card files", [errorList(errors)]);
  const open = document.querySelector("dialog[open] > .errors");
  if (open && errors.length === 0) fill(open, ["There are none now."]);
  else if (open) patch(open, [...errorList(errors).children]);
}

/** @param {string[]} errors */
function errorCount(errors) {
  return `${errors.length} ${errors.length === 1 ? "error" : "errors"} in the card files`;
}

/** @param {string[]} errors */
function errorList(errors) {
  const items = errors.map((error) => html("pre", "", [error]));
  return html("div", "errors", items);
}
