// An event's matches: the person's next game, each round's results, and the standings.

import { counted } from "../builder/statistics.js";
import { button, html } from "../dom.js";
import { toast } from "../overlay.js";
import { openScreen } from "../screens.js";
import { act, hasDeck, kindOf, listed, nameOf } from "./event.js";
import { commands, editsNote, handingOver, menuButton } from "./host.js";

/**
 * @import { Child } from "../dom.js"
 * @import { LimitedEvent, Match } from "./event.js"
 */

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/**
 * @param {LimitedEvent} event
 * @param {() => void} openDeck
 */
export function matches(event, openDeck) {
  const { plan } = event;
  const about = `${event.name} · ${counted(plan.rounds, "round")} · best of ${plan.best_of === 1 ? "one" : "three"}`;
  const title = html("h2", "", [plan.format === "draft" ? "Draft" : "Sealed"]);
  const [heading, words, controls] = next(event);
  const deck = event.seat !== null && !event.bots[event.seat];
  const remedies = event.is_host ? absent(event).map((seat) => handingOver(event, seat)) : [];
  const buttons = [
    deck &&
      button("", [event.is_over ? "See your deck" : hasDeck(event) ? "Change your deck" : "Build your deck"], openDeck),
    ...remedies.map(({ label, run }) => button("", [label], run)),
    ...controls,
  ];
  const status = Object.assign(html("div", "", [html("h3", "", [heading]), html("p", "", [words])]), {
    role: "status",
  });
  return [
    html("header", "", [title, html("p", "hint", [about]), menuButton(event)]),
    html("section", "next", [status, html("div", "controls", buttons)]),
    editsNote(event),
    html("div", "tables", [standings(event), html("section", "rounds", rounds(event))]),
  ];
}

/**
 * The seats whose people are away, and holding up a match; and the host's own, if a bot has it.
 * @param {LimitedEvent} event
 */
function absent({ rounds: all, entrants, bots, seat: own, is_over }) {
  const open = all.at(-1)?.flatMap((match) => (match.is_over ? [] : match.seats)) ?? [];
  const isAbsent = (/** @type {number} */ seat) => entrants[seat]?.is_away && !bots[seat];
  return [...open.filter(isAbsent), ...(own !== null && bots[own] && !is_over ? [own] : [])];
}

/**
 * What the person is to do, or is waiting for.
 * @param {LimitedEvent} event
 * @returns {[heading: string, words: string, controls: Child[]]}
 */
function next(event) {
  const { seat, game, plan } = event;
  if (event.is_over) return ending(event);
  const round = `Round ${event.rounds.length}`;
  const match = event.rounds.at(-1)?.find((it) => seat !== null && it.seats.includes(seat));
  const others = "The next round begins when every match of this one is over.";
  if (seat === null || !match) return [round, "You have no seat in this event.", []];
  if (event.bots[seat]) return [round, "A bot has your seat. The host can hand it back.", []];
  const side = match.seats.indexOf(seat);
  const [rival, won, lost] = [match.seats[1 - side], match.wins[side] ?? 0, match.wins[1 - side] ?? 0];
  const last = event.rounds.length === plan.rounds ? "Other matches are still being played." : others;
  if (rival === undefined) return [`${round}: you have a bye`, `It counts as a win. ${last}`, []];
  const opponent = nameOf(event, rival);
  if (!game) {
    const verb = won > lost ? "beat" : won < lost ? "lost to" : "drew with";
    return [`${round}: you ${verb} ${opponent}, ${won}–${lost}`, last, []];
  }
  const heading = `${round}${plan.best_of > 1 || game.game > 0 ? `, game ${game.game + 1}` : ""}: you play ${opponent}`;
  const standing = won > lost ? "You lead" : won < lost ? "You trail" : "It is";
  const score = game.game > 0 ? `${standing} ${won}–${lost}.` : earlierResult(event);
  if (event.has_game) {
    const rejoin = () => act(event, "rejoin").then(() => openScreen("game"), toast);
    return [heading, score, [button("primary", ["Back to your game"], rejoin)]];
  }
  if (match.is_playing) return [heading, "A bot is finishing this game for you.", []];
  if (!hasDeck(event)) return [heading, "Your deck is not finished.", []];
  if (!match.awaited.includes(seat)) {
    const wait = button("", ["Not ready yet"], () => act(event, "unready").catch(toast));
    return [heading, `You are ready. Waiting for ${opponent}.`, [wait]];
  }
  /** @type {(kind: string, label: string, plays_first: boolean) => HTMLElement} */
  const ready = (kind, label, plays_first) =>
    button(kind, [label], () => act(event, { ready: { game, plays_first } }).catch(toast));
  const waits = match.awaited.includes(rival) || event.bots[rival] ? "" : ` ${opponent} is ready.`;
  const why = game.game === 0 ? " won the toss, and" : "";
  return match.chooser === seat
    ? [
        heading,
        `${score} You${why} choose who plays first.${waits}`,
        [ready("", "Ready to draw first", false), ready("primary", "Ready to play first", true)],
      ]
    : [heading, `${score} ${opponent}${why} chooses who plays first.${waits}`, [ready("primary", "Ready", true)]];
}

/** @param {LimitedEvent} event */
function earlierResult({ standings: all, seat, rounds: { length } }) {
  const { wins = 0, losses = 0, draws = 0 } = all.find((it) => it.seat === seat) ?? {};
  return length > 1 ? `Your matches so far: ${wins} won, ${losses} lost${draws > 0 ? `, ${draws} drawn` : ""}.` : "";
}

/**
 * @param {LimitedEvent} event
 * @returns {[string, string, Child[]]}
 */
function ending(event) {
  const winners = event.standings.filter(({ place }) => place === 1).map(({ seat }) => nameOf(event, seat));
  const verb = winners.length > 1 ? "share first place in" : winners[0] === "You" ? "win" : "wins";
  const own = event.standings.find(({ seat }) => seat === event.seat);
  const place = own ? `You came ${ORDINALS[own.place - 1]}.` : "";
  return [
    `${listed(winners)} ${verb} the ${kindOf(event)}`,
    place,
    commands(event).map(({ label, run }) => button("", [label], run)),
  ];
}

/** @param {LimitedEvent} event */
function standings(event) {
  const headings = ["", "Player", "Points", "Matches", "Games", "Opponents"].map((text) => html("th", "", [text]));
  headings
    .at(-1)
    ?.setAttribute("title", "Breaks ties: the share of their points that this player's opponents have taken");
  const hasBegun = event.standings.some((it) => it.wins + it.losses + it.draws > 0);
  const rows = event.standings.map((it) => {
    const cells = [
      hasBegun ? String(it.place) : "",
      nameOf(event, it.seat),
      String(it.points),
      [it.wins, it.losses, ...(it.draws > 0 ? [it.draws] : [])].join("–"),
      `${it.games_won}–${it.games_lost}`,
      it.opponents === null ? "" : `${Math.round(it.opponents / 10)}%`,
    ];
    return html(
      "tr",
      it.seat === event.seat ? "own" : "",
      cells.map((text) => html("td", "", [text])),
    );
  });
  const table = html("table", "", [html("thead", "", [html("tr", "", headings)]), html("tbody", "", rows)]);
  return html("section", "standings", [html("h3", "", ["Standings"]), table]);
}

/**
 * The latest first.
 * @param {LimitedEvent} event
 */
function rounds(event) {
  const sections = event.rounds.map((round, index) => {
    const rows = round.map((match) => matchRow(event, match));
    return html("div", "", [html("h3", "", [`Round ${index + 1}`]), html("table", "", [html("tbody", "", rows)])]);
  });
  return sections.reverse();
}

/**
 * @param {LimitedEvent} event
 * @param {Match} match
 */
function matchRow(event, { seats, wins, is_over, is_playing, games, awaited }) {
  const [one, other] = [0, 1].map((side) => {
    const [seat, hasWon] = [seats[side], is_over && (wins[side] ?? 0) > (wins[1 - side] ?? 0)];
    return html("td", hasWon ? "player won" : "player", [seat !== undefined && nameOf(event, seat)]);
  });
  const names = awaited.map((seat) =>
    seat === event.seat ? "you" : nameOf(event, seat) + (event.entrants[seat]?.is_away ? " (away)" : ""),
  );
  const state = is_over ? "" : is_playing ? `Playing game ${games + 1}` : `Waiting for ${listed(names)}`;
  const cells = [one, html("td", "score", [seats.length === 1 ? "bye" : wins.join("–")]), other];
  return html("tr", seats.includes(event.seat ?? -1) ? "own" : "", [...cells, state && html("td", "hint", [state])]);
}
