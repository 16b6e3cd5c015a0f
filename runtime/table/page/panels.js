// Everything around the battlefield: players, hands, the stack, the steps, the log and the large card.

import { badges, fullCard, otherSides, title as nameOf } from "./card.js";
import { button, fill, html, part } from "./dom.js";
import { showDialog } from "./overlay.js";
import { symbol, withSymbols } from "./symbols.js";

/**
 * @import { GameObject, PlayerView, Preferences, Snapshot } from "./api.js"
 * @import { Choosing } from "./choosing.js"
 */

/** @type {[step: string, label: string][]} The steps in which players get priority. */
const STEPS = [
  ["Upkeep", "Upkeep"],
  ["Draw", "Draw"],
  ["FirstMain", "Main"],
  ["BeginningOfCombat", "Combat"],
  ["DeclareAttackers", "Attack"],
  ["DeclareBlockers", "Block"],
  ["FirstStrikeDamage", "First strike"],
  ["CombatDamage", "Damage"],
  ["EndOfCombat", "After"],
  ["SecondMain", "Main 2"],
  ["End", "End"],
];
/** The stack shows this many of its top objects. */
const STACK_SHOWN = 40;

/**
 * A card outside the battlefield.
 * @param {GameObject} object
 * @param {Choosing} choosing
 */
export function looseCard(object, choosing, count = 1) {
  const card = fullCard(object, choosing.pictures);
  card.append(badges(object));
  return choosing.handle(object, card, count);
}

/**
 * @param {PlayerView} player
 * @param {Choosing} choosing
 */
export function zonesOf(player, choosing) {
  const whose = player.player === "A" ? "Your" : "Your opponent's";
  const library = player.known_library.map(([, card]) => card);
  const exile = choosing.game.view.exile.filter((it) => it.owner === player.player);
  const command = choosing.game.view.command.filter((it) => it.owner === player.player);
  const commandZone = { name: "Command zone", cards: command, size: command.length };
  const sideboard = { name: "Sideboard", cards: player.sideboard, size: player.sideboard.length };
  return [
    { name: "Hand", cards: player.hand, size: player.hand.length },
    { name: "Library", cards: library, size: player.library_size },
    { name: "Graveyard", cards: player.graveyard.toReversed(), size: player.graveyard.length },
    { name: "Exile", cards: exile, size: exile.length },
    ...(player.commanders.length > 0 || command.length > 0 ? [commandZone] : []),
    ...(sideboard.size > 0 ? [sideboard] : []),
  ].map((zone) => ({ ...zone, title: `${whose} ${zone.name.toLowerCase()}` }));
}

/**
 * What a player has apart from cards, mana and counters. Pointing at one that is an object shows its text.
 * @param {PlayerView} player
 * @param {Snapshot} game
 */
function standing(player, { view, companions }) {
  const badge = (/** @type {string} */ text, /** @type {GameObject | null} */ object = null) => {
    const element = html("span", "badge standing", [text]);
    if (object?.id) element.dataset.id = String(object.id);
    return element;
  };
  const wounds = view.players
    .flatMap((owner) => owner.commanders)
    .flatMap(({ name, damage }) =>
      damage.filter(([victim]) => victim === player.player).map(([, amount]) => badge(`${amount} from ${name}`)),
    );
  const companion = player.sideboard.filter((it) => it.id !== null && companions.includes(it.id));
  return [
    player.controlled_by && badge(`Controlled by ${player.controlled_by === "A" ? "you" : "your opponent"}`),
    ...player.designations.map((it) => badge(nameOf(it), it)),
    ...player.standing.map((words) => badge(words)),
    player.venture && badge(`${nameOf(player.venture[0])}: ${player.venture[1]}`, player.venture[0]),
    ...companion.map((it) => badge(`Companion: ${nameOf(it)}`, it)),
    ...player.commanders.filter(({ tax }) => tax > 0).map(({ name, tax }) => badge(`Tax ${tax} on ${name}`)),
    ...wounds,
  ];
}

/**
 * @param {Choosing} choosing
 * @param {Snapshot | null} before
 */
export function drawPlayers(choosing, before) {
  const { view, decks, bot } = choosing.game;
  view.players.forEach((player, seat) => {
    const change = player.life - (before?.view.players[seat]?.life ?? player.life);
    const life = html("button", `life ${choosing.marks(player.id)}`, [
      String(player.life),
      change !== 0 &&
        html("span", change > 0 ? "change gain" : "change", [`${change > 0 ? "+" : "−"}${Math.abs(change)}`]),
    ]);
    life.dataset.id = String(player.id);
    life.ariaLabel = `${seat === 0 ? "You" : "Your opponent"}: ${player.life} life`;
    const zones = zonesOf(player, choosing).map(({ name, title, cards, size }) => {
      const hidden =
        size > cards.length && html("p", "hint", [`${size - cards.length} of its cards are not known to you.`]);
      const open = () =>
        showDialog(title, [
          html(
            "div",
            "spread",
            cards.map((it) => looseCard(it, choosing)),
          ),
          hidden,
        ]);
      const element = button("zone", [html("b", "", [String(size)]), name], open);
      element.disabled = cards.every((it) => !it.card);
      return element;
    });
    const letter = (/** @type {string} */ type) => (type === "Blue" ? "U" : type.charAt(0));
    const panel = part(seat === 0 ? "you" : "opponent");
    panel.classList.toggle("active", view.active === player.player);
    fill(panel, [
      life,
      html("div", "who", [html("b", "", [seat === 0 ? "You" : `${bot} bot`]), html("span", "", [decks[seat]])]),
      html("div", "holdings", [
        ...player.mana.map(([type, amount]) => html("span", "badge", [`${amount} `, symbol(letter(type))])),
        ...player.counters.map(([kind, count]) => html("span", "badge", [`${count} ${kind}`])),
        ...standing(player, choosing.game),
      ]),
      html("div", "zones", zones),
    ]);
  });
}

/** @param {Choosing} choosing */
export function drawHands(choosing) {
  const { view, prompt } = choosing.game;
  const [you, opponent] = view.players;
  fill(
    part("opponent-hand"),
    opponent.hand.map((it) => looseCard(it, choosing)),
  );
  // Cards that can be played from elsewhere are held out beside the hand, and so is the hand of a controlled opponent.
  const isPlayable = (/** @type {GameObject} */ { id }) =>
    prompt?.shape === "priority" && id !== null && choosing.offers.has(id);
  const elsewhere = view.players.flatMap((player) =>
    zonesOf(player, choosing).flatMap(({ name, cards }) => {
      if (name === "Hand" && player === you) return [];
      const isAtHand = player === you ? name === "Command zone" : name === "Hand" && prompt?.acting_for === "B";
      const origin = name === "Hand" ? "Their hand" : name;
      return cards
        .filter((it) => (isAtHand && it.card) || it.castable_by === "A" || isPlayable(it))
        .map((it) => html("div", "held afar", [looseCard(it, choosing), html("span", "origin", [origin])]));
    }),
  );
  const held = prompt?.shape === "mulligan" ? [] : you.hand.map((it) => html("div", "held", [looseCard(it, choosing)]));
  part("hand").style.setProperty("--cards", String(Math.max(held.length + elsewhere.length, 1)));
  fill(part("hand"), [...held, ...elsewhere]);
}

/** @param {Choosing} choosing */
export function drawStack(choosing) {
  const stack = choosing.game.view.stack;
  const cards = stack.slice(-STACK_SHOWN).map((it) => html("div", "held", [looseCard(it, choosing)]));
  fill(part("stack"), [stack.length > 0 && html("h2", "", [`Stack (${stack.length})`]), ...cards]);
}

/**
 * @param {Snapshot} game
 * @param {Preferences} preferences
 * @param {(preferences: Preferences) => void} prefer
 */
export function drawSteps({ view }, preferences, prefer) {
  const stop = (
    /** @type {"own_stops" | "opponent_stops"} */ side,
    /** @type {string} */ step,
    /** @type {string} */ label,
  ) => {
    const stops = preferences[side];
    const isSet = stops.includes(step);
    const toggled = isSet ? stops.filter((it) => it !== step) : [...stops, step];
    const element = button(`stop ${side}`, [], () => prefer({ ...preferences, [side]: toggled }));
    element.title = element.ariaLabel = `Stop in ${side === "own_stops" ? "your" : "your opponent's"} turn: ${label}`;
    element.ariaPressed = String(isSet);
    return element;
  };
  const steps = STEPS.map(([step, label]) => {
    const children = [stop("opponent_stops", step, label), html("span", "", [label]), stop("own_stops", step, label)];
    return html("div", step === view.step ? "step now" : "step", children);
  });
  part("steps").style.visibility = view.turn > 0 ? "" : "hidden";
  part("steps").classList.toggle("theirs", view.active === "B");
  const turn = [`Turn ${view.turn}`, view.time_of_day].filter(Boolean).join(" · ");
  fill(part("steps"), [html("b", "turn", [turn]), ...steps]);
}

/** @param {Snapshot} game */
export function drawLog(game) {
  const log = part("log");
  fill(
    log,
    game.log.map((line) => html("li", line.is_heading ? "heading" : "", withSymbols(line.text))),
  );
  log.scrollTop = log.scrollHeight;
}

/**
 * @param {GameObject} object
 * @param {Choosing} choosing
 */
export function drawPreview(object, { pictures }) {
  if (object.card) fill(part("preview"), [fullCard(object, pictures), ...otherSides(object, pictures)]);
}
