// The quest's screen: which of its pages is shown, and keeping that as the server has it.

import { DeckBuilder } from "../builder/builder.js";
import { cardReader } from "../builder/cards.js";
import { latestOnly } from "../builder/latest.js";
import { request } from "../connection.js";
import { button, fill, html, patch } from "../dom.js";
import { changed, isKeyboard } from "../guard.js";
import { toast } from "../overlay.js";
import { addScreen, currentState, openScreen } from "../screens.js";
import { opening } from "./boosters.js";
import { choosing } from "./choosing.js";
import { duels } from "./duels.js";
import { ask, credits, keyed, standingNow } from "./quest.js";
import { record } from "./record.js";
import { buying, selling } from "./shop.js";

/**
 * @import { CardInfo } from "../builder/cards.js"
 * @import { Doings, Opened, Page, QuestState, Standing } from "./quest.js"
 *
 * @typedef {object} Shown What the server last sent for a page, or for the choice of a quest.
 * @property {string} key See `wanted`.
 * @property {Page | "list"} page
 * @property {QuestState} quest As it then stood, which is what a press on that page is meant for.
 * @property {any} view
 */

/** @type {[Page, string][]} */
const PAGES = [
  ["duels", "Duels"],
  ["deck", "Deck"],
  ["buy", "Buy"],
  ["sell", "Sell"],
  ["record", "Record"],
];

const element = Object.assign(html("div", ""), { id: "quest" });
const [heading, controls, body] = [html("div", "heading"), html("div", "controls"), html("main", "")];
/** @type {Map<string, CardInfo>} */
const cards = new Map();
const frame = html("div", "workspace quest");
const reader = cardReader(frame, (name) => cards.get(name));
fill(frame, [html("header", "", [heading, controls]), body, html("aside", "", [reader.element])]);

/** @type {Page} It outlasts a reload. */
let page = PAGES.find(([name]) => name === sessionStorage.getItem("quest page"))?.[0] ?? "duels";
/** @type {Shown | null} */
let shown = null;
/** @type {Opened[] | null} The cards that are being looked at, fresh from their boosters. */
let opened = null;
/** @type {{builder: DeckBuilder, save: () => Promise<void>, file: string} | null} */
let building = null;
/** Counts the times that the person has come to a page, each of which asks for it afresh. */
let visits = 0;
/** What a press would have meant when it was last drawn. */
let situation = "";
let isActing = false;

/** @type {Doings} */
const doings = {
  go,
  take: (step) =>
    act(async (occasion) => {
      /** @type {Opened[]} */
      const fresh = await ask({ take: [occasion, step] });
      if (fresh.length > 0) opened = learn(fresh);
    }),
  challenge: (opponent) => act((occasion) => ask({ challenge: [occasion, opponent] })),
};

/** @param {(occasion: unknown) => Promise<unknown>} work */
async function act(work) {
  if (isActing || !shown) return;
  isActing = true;
  draw();
  await work({ file: shown.quest.file, steps: shown.quest.standing?.steps }).catch(toast);
  await load().catch(toast);
  isActing = false;
  draw();
}

/** @param {Page} next */
async function go(next) {
  await building?.save().catch(toast);
  sessionStorage.setItem("quest page", next);
  [page, opened, visits] = [next, null, visits + 1];
  draw();
}

async function toLobby() {
  await building?.save().catch(toast);
  await ask("close").catch(toast);
  openScreen("lobby");
}

/** It changes whenever the page may have. */
function wanted() {
  const { quest, cards_version } = currentState() ?? {};
  return JSON.stringify([
    quest?.file,
    quest?.standing?.steps,
    quest?.fault,
    quest?.studies,
    cards_version,
    page,
    visits,
  ]);
}

/**
 * Has the reader know the cards of a list.
 * @template {{card: CardInfo}} Entry
 * @param {Entry[]} entries
 */
function learn(entries) {
  for (const { card } of entries) cards.set(card.name, card);
  return entries;
}

const load = latestOnly(async () => {
  const [key, quest, asked] = [wanted(), currentState()?.quest, page];
  if (!quest || shown?.key === key) return;
  const view = await ask(quest.file ? { view: asked } : "list");
  if (quest.file !== shown?.quest.file) opened = null;
  shown = { key, quest, view, page: quest.file ? asked : "list" };
  if (shown.page === "buy" || shown.page === "sell") learn(view.singles ?? view);
  if (shown.page !== "deck" || building?.file !== quest.file) building = null;
  if (building) building.builder.reload();
  else if (shown.page === "deck" && quest.file) building = build(quest.file, view);
});

/**
 * @param {string} file
 * @param {import("../builder/builder.js").WorkingDeck} deck
 */
function build(file, deck) {
  let saved = deck;
  const save = latestOnly(async () => {
    const latest = builder.deck;
    if (JSON.stringify(latest.main) !== JSON.stringify(saved.main)) await ask({ deck: [file, latest] });
    saved = latest;
  });
  const builder = new DeckBuilder({
    ask: (question) => ask({ builder: question }),
    deck,
    onChange: () => save().catch(toast),
    heading: tabs,
    actions: (isPlayable) => [button(isPlayable ? "primary" : "", ["Done"], () => go("duels"))],
  });
  return { builder, save, file };
}

function tabs() {
  const tab = (/** @type {[Page, string]} */ [name, label]) =>
    Object.assign(
      button("", [label], () => go(name)),
      { ariaPressed: String(name === page && !opened) },
    );
  const list = standingNow() && Object.assign(html("nav", "tabs", PAGES.map(tab)), { ariaLabel: "The quest's pages" });
  return [html("h2", "", ["Quest"]), list];
}

/**
 * @param {Shown} shown
 * @param {Standing} standing
 * @returns {[kind: string, content: HTMLElement]}
 */
function contentOf({ page: name, quest, view }, standing) {
  if (opened || (name === "duels" && standing.steps === 0)) {
    const finish = () => go(name === "duels" && !view.has_deck ? "deck" : page);
    return [opened ? "opened" : "sealed", opening(opened ?? [], standing, doings, finish)];
  }
  if (name === "buy") return [name, buying(view, standing, doings)];
  if (name === "sell") return [name, selling(view, standing, doings)];
  if (name === "record") return [name, record(view, standing, quest.file ?? "")];
  return [name, duels(view, standing, doings)];
}

function draw() {
  const isCurrent = shown?.key === wanted();
  if (!isCurrent && !isActing && !element.hidden) load().then(draw, toast);
  element.ariaBusy = String(!isCurrent || isActing);
  const inView = building?.builder.element ?? frame;
  if (element.firstChild !== inView) fill(element, [inView]);
  if (building) return building.builder.draw();
  const standing = shown?.quest.standing;
  patch(heading, tabs());
  const rank = standing && html("span", "hint", [`${standing.set} · ${standing.rank.name}`]);
  patch(controls, [rank, standing && credits(standing.credits), button("", ["Lobby"], toLobby)]);
  if (!shown) return;
  const [kind, content] = standing ? contentOf(shown, standing) : ["list", choosing(shown.view, shown.quest.fault)];
  frame.dataset.page = kind;
  patch(body, [keyed(kind, content)]);
  // In the shop a trade moves nothing, so that the next press means what it did before.
  const now = `${kind} ${kind === "buy" || kind === "sell" ? "" : shown.key}`;
  if (now === situation) return;
  situation = now;
  changed();
  const best = opened?.[0]?.card;
  if (best) reader.show(best);
  if (isKeyboard() && document.activeElement === document.body)
    [...body.querySelectorAll("button")].find((it) => it.matches(".primary:enabled"))?.focus();
}

async function leaveGame() {
  await go("duels");
  await request("leave").catch(toast);
  openScreen("quest");
}

addScreen({
  name: "quest",
  element,
  draw,
  isWanted: ({ quest }) => Boolean(quest?.file ?? quest?.fault),
  entries({ quest }) {
    const run = () => go("duels").then(() => openScreen("quest"));
    return quest ? [{ label: "Quest", run }] : [];
  },
  commands: () => [{ label: "Back to the quest", run: leaveGame }],
  afterwards({ quest }) {
    const won = quest?.standing?.latest?.credits ?? 0;
    return [{ label: won > 0 ? `Collect ${won} credits` : "Back to the quest", run: leaveGame }];
  },
});
