// The deck builder for any deck, as a screen of its own. The browser keeps the deck that is being worked on.

import { request } from "../connection.js";
import { button, fill, html } from "../dom.js";
import { bringDeck } from "../lobby.js";
import { closeDialog, confirm, showDialog, toast } from "../overlay.js";
import { addScreen, currentState, openScreen } from "../screens.js";
import { DeckBuilder } from "./builder.js";

/**
 * @import { State } from "../api.js"
 * @import { WorkingDeck } from "./builder.js"
 */

const element = Object.assign(html("div", ""), { id: "builder" });
/** @type {DeckBuilder | null} */
let builder = null;
let cardsVersion = "";

/** People who share a browser have a deck each. */
const deckKey = (/** @type {State} */ { me }) => `deck ${location.pathname} ${me}`;

/**
 * @param {State} state
 * @returns {Partial<WorkingDeck>}
 */
function storedDeck(state) {
  try {
    return JSON.parse(localStorage.getItem(deckKey(state)) ?? "") ?? {};
  } catch {
    return { rules: state.lobby.rules };
  }
}

/** @param {boolean} isOpen It stays so after a reload. */
function setOpen(isOpen) {
  sessionStorage.setItem("builder", String(isOpen));
  openScreen(isOpen ? "builder" : "lobby");
}

/** @param {State} state */
function draw(state) {
  if (builder && cardsVersion !== state.cards_version) builder.reload();
  cardsVersion = state.cards_version;
  if (builder) return;
  /** @type {DeckBuilder} */
  const made = new DeckBuilder({
    ask: (question) => request("builder", question),
    deck: storedDeck(state),
    onChange: (deck) => localStorage.setItem(deckKey(state), JSON.stringify(deck)),
    heading: () => [button("", ["← Lobby"], () => setOpen(false))],
    actions: (isPlayable) => [
      button("", ["Open"], () => chooseDeck(made).catch(toast)),
      state.is_host && button("", ["Save"], () => save(made.deck, false).catch(toast)),
      Object.assign(
        button("primary", ["Play it"], () => play(made).catch(toast)),
        { disabled: !isPlayable },
      ),
    ],
  });
  builder = made;
  fill(element, [made.element]);
}

/** @param {DeckBuilder} into */
async function chooseDeck(into) {
  /** @type {{key: string, name: string, is_bundled: boolean}[]} */
  const decks = await request("builder/decks");
  const complaint = Object.assign(html("p", "fault"), { role: "alert" });
  const open = (/** @type {string} */ key) =>
    request("builder/open", key).then(
      (reply) => (closeDialog(), into.take(reply)),
      (error) => (complaint.textContent = error.message),
    );
  const groups = [...Map.groupBy(decks, (deck) => deck.is_bundled)].flatMap(([isBundled, some]) => [
    html("h3", "", [isBundled ? "Bundled decks" : "Your decks"]),
    html(
      "div",
      "",
      some.map(({ key, name }) =>
        Object.assign(
          button("", [name], () => open(key)),
          { title: key },
        ),
      ),
    ),
  ]);
  const hint = html("p", "hint", ["It takes the place of the deck in the builder, which Undo brings back."]);
  showDialog("Open a deck", [html("div", "opening", [hint, complaint, ...groups])]);
}

/**
 * @param {WorkingDeck} deck
 * @param {boolean} may_replace
 */
async function save(deck, may_replace) {
  if (!deck.name.trim()) element.querySelector("input")?.focus();
  const { path, is_saved } = await request("builder/save", { deck, may_replace });
  const text = `${path} holds another list, which goes with any comments in it. To keep both, rename this deck.`;
  if (is_saved) toast(`Saved as ${path}`);
  else if (await confirm("Replace that deck?", text, "Replace it")) await save(deck, true);
}

/** @param {DeckBuilder} from */
async function play(from) {
  const [state, { rules }] = [currentState(), from.deck];
  if (!state) return;
  if (state.lobby.rules !== rules && !state.is_host) {
    return toast(
      `The next game is ${rules === "commander" ? "not one" : "one"} of Commander. The host sets the rules.`,
    );
  }
  if (state.lobby.rules !== rules) await request("plan", { rules });
  await bringDeck(await from.list());
  setOpen(false);
  // Alone, with no game to lose, there is nothing more to settle.
  const { game } = state.lobby;
  if (!state.is_among_friends && (!game || game.is_over)) await request("start", game?.id ?? null);
}

addScreen({
  name: "builder",
  element,
  draw,
  isWanted: () => sessionStorage.getItem("builder") === "true",
  entries: () => [{ label: "Build a deck", run: () => setOpen(true) }],
});
