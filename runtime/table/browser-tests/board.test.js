// What the table shows: crowds, several opponents, and cards of every layout.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { Table, launchPage } from "./table.js";

const page = await launchPage();
await page.setViewportSize({ width: 1280, height: 720 });
after(() => page.context().browser()?.close());

/**
 * Keeps the first hand.
 * @param {import("node:test").TestContext} context
 * @param {string[]} options
 * @param {Record<string, string>} files
 */
async function open(context, options, files) {
  const table = new Table(page);
  context.after(() => table.close());
  await table.open(["--seed", "1", ...options], files);
  await table.press("Keep");
  return table;
}

/**
 * A spell that gives each player so many creatures, no two alike.
 * @param {string} name
 * @param {number} from
 * @param {number} to
 */
function crowd(name, from, to) {
  const token = (/** @type {number} */ n) =>
    `a ${(n % 9) + 1}/${Math.floor(n / 9) + 1} green Elf creature token with haste`;
  const lines = Array.from({ length: to - from }, (_, n) => `Resolve: each player creates ${token(from + n)}\n`);
  return `${name}\n0\nSorcery\nSpell\n${lines.join("")}\n`;
}

/** The tiles that are not wholly in view with their sizes, that something covers, or that are too small to press. */
function outOfReach() {
  return page.locator(".field .object").evaluateAll((tiles) =>
    tiles.flatMap((tile) => {
      const frame = tile.closest(".field").getBoundingClientRect();
      const [box, corner] = [tile, tile.querySelector(".corner") ?? tile].map((it) => it.getBoundingClientRect());
      const isInside =
        box.top >= frame.top && box.left >= frame.left && corner.bottom <= frame.bottom && corner.right <= frame.right;
      const isOnTop = tile.contains(tile.ownerDocument.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
      return isInside && isOnTop && box.height >= 44 ? [] : [tile.ariaDescription];
    }),
  );
}

test("a crowded board has nothing cut off or out of reach", async (context) => {
  const cards = [crowd("Few", 0, 14), crowd("More", 14, 27), crowd("Many", 27, 60), crowd("Most", 60, 110)].join("");
  const twins = "Twins\n0\nSorcery\nSpell\nResolve: create 9 1/1 red Goblin creature tokens with haste\n";
  const files = {
    "crowd.card": cards + twins,
    "own.dck": "1 Few\n1 More\n1 Many\n1 Most\n3 Twins",
    "other.dck": "40 Forest",
  };
  const table = await open(context, ["own.dck", "other.dck", "--first", "you"], files);
  for (const [spell, count] of Object.entries({ Few: 14, More: 27, Many: 60 })) {
    await table.click(`#hand [aria-label="${spell}"]`);
    assert.equal(await table.count(".field .object"), 2 * count);
    assert.deepEqual(await outOfReach(), [], `${count} each`);
  }

  await table.click('#hand [aria-label="Most"]');
  await table.click('#hand [aria-label="Twins"]');
  assert.equal(await table.text("#your-field .count"), "×9", "like tokens are one pile");
  assert.equal(await table.press("Pass"), "attack");
  const scroll = () => page.locator("#your-field").evaluate((field) => field.scrollTop);
  const pile = "#your-field .object:has(.count)";
  await page.locator(pile).scrollIntoViewIfNeeded();
  const before = await scroll();
  assert.ok(before > 0, "past what fits, the field scrolls");
  await page.locator(pile).click({ clickCount: 3 });
  assert.equal(await table.text("#prompt .primary"), "Attack with 3");
  assert.equal(await scroll(), before);
});

test("like blockers are shared among like attackers, by one person in both seats", async (context) => {
  const card = "Muster\n0\nSorcery\nSpell\nResolve: each player creates 4 1/1 red Goblin creature tokens with haste\n";
  const options = ["own.dck", "own.dck", "--seats", "person,person", "--first", "A"];
  const table = await open(context, options, { "muster.card": card, "own.dck": "40 Muster" });
  await table.press("Keep");
  await table.click("#hand .lit");
  assert.equal(await table.press("Pass"), "attack");
  await table.press("All");
  assert.equal(await table.press("Attack with 4"), "block");
  assert.equal(await page.locator("#you").getAttribute("data-seat"), "B");

  await page.locator("#your-field .lit").dblclick();
  await table.click("#opponent-field .lit");
  await table.click("#your-field .lit:not(.blocking)");
  await table.click("#opponent-field .lit:has(.count)");
  assert.equal(await table.count("#arrows .block"), 3);
  assert.equal(await table.count('#opponent-field [aria-description*="Blocked by"]'), 2);
  await table.press("Block with 3");
  assert.match(await table.text("#log"), /(blocks[^]*){3}/);
});

test("a turn of four players, seen from the third seat", async (context) => {
  const deck = (/** @type {string} */ cards) => `Commander\n1 Marshal Oru\n\nDeck\n${cards}`;
  const files = { "own.dck": deck("5 Free Spark\n3 Quick Scout"), "other.dck": deck("99 Forest") };
  const seats = ["--seats", "greedy,greedy,person,greedy", "--first", "C", "--rules", "commander"];
  const table = await open(context, ["other.dck", "other.dck", "own.dck", "other.dck", ...seats], files);
  const seat = (/** @type {string} */ letter) => `#opponents .seat[data-seat="${letter}"]`;
  const order = await page.locator("#opponents .seat").evaluateAll((all) => all.map((it) => it.dataset.seat));
  assert.deepEqual(order, ["D", "A", "B"]);
  assert.deepEqual(
    [await table.text("#you .status"), await table.text(`${seat("D")} .status`)],
    ["Your turn", "Plays next"],
  );

  await table.click("#hand .afar .lit");
  await table.click('#hand [aria-label="Quick Scout"]');
  for (let spark = 0; spark < 3; spark += 1) {
    await table.click('#hand [aria-label="Free Spark"]');
    await table.click(`${seat("B")} .life`);
  }
  assert.equal(await table.press("Pass"), "attack");
  await table.click('#your-field [aria-label="Marshal Oru"]');
  assert.equal(await table.count("#prompt .primary"), 0, "nothing is confirmed until it has a defender");
  await table.click(`${seat("A")} .life`);
  await table.click('#your-field [aria-label="Quick Scout"]');
  await table.click('#prompt .defender[data-seat="D"]');
  assert.equal(await table.text(`${seat("A")} .status`), "7 incoming");
  assert.equal(await table.count('#your-field [aria-label="Quick Scout"] .badge[data-seat="D"]'), 1);
  assert.equal(await table.count("#arrows .attack"), 2);
  await table.press("Attack with 2");
  await table.press("Pass");
  assert.deepEqual(await page.locator("#opponents .life").allInnerTexts(), ["38", "33", "10"]);
  assert.match(await table.text(`${seat("A")} .holdings`), /7\/21 from Marshal Oru/);
  assert.match(await table.text("#you .holdings"), /Tax 2 on Marshal Oru/);
  assert.deepEqual(await outOfReach(), []);

  await table.click('#hand [aria-label="Free Spark"]');
  await table.click(`${seat("B")} .life`);
  assert.equal(await table.text(`${seat("B")} .status`), "Out of the game");
  await table.press("End turn");
  assert.match(await table.text("#steps .turn"), /player D's turn/i);
});

test("cards of every layout show their state, and reading one explains it", async (context) => {
  const layouts = fs.readFileSync(new URL("../../../tests/layouts/layouts.card", import.meta.url), "utf8");
  const opener = `Stage Hand\n0\nLegendary Creature Human\n1/1\nSwampwalk\nProtection from red\nBattle cry
Triggered Ability\nTrigger: this enters
Resolve: put each noncreature card from your hand onto the battlefield
Resolve: put each Cleric card from your hand onto the battlefield
Resolve: put 2 +1/+1 counters on this\nResolve: add R\nResolve: it becomes night\nResolve: you get 3 energy counters\n`;
  const cards = [
    "Cold Pantry",
    "Ferrier Class",
    "The Drowning of Vael",
    "Siege of Highmere",
    "Eager Scribe",
    "Cinderwing Drake",
    "Far Lantern",
  ];
  const deck = `Commander\n1 Stage Hand\n\nDeck\n${cards.map((name) => `1 ${name}`).join("\n")}`;
  const files = {
    "layouts.card": layouts,
    "opener.card": opener,
    "own.dck": deck,
    "other.dck": "Commander\n1 Marshal Oru\n\nDeck\n99 Forest",
  };
  const table = await open(context, ["own.dck", "other.dck", "--rules", "commander", "--first", "you"], files);
  for (
    let shape = await table.click("#hand .afar .lit");
    shape !== "priority" || (await table.count("#stack .object"));
  ) {
    shape = await table.click(shape === "priority" ? "#prompt .primary" : ".option, #opponent .life.lit");
  }
  const tile = (/** @type {string} */ name) => `#your-field [aria-label^="${name}"]`;
  const says = async (/** @type {string} */ selector, /** @type {RegExp} */ words) =>
    assert.match((await page.locator(selector).textContent()) ?? "", words);
  await says(tile("Cold Pantry"), /Locked: Cold Pantry.*Locked: Long Gallery/);
  await says(tile("Ferrier Class"), /Level 1/);
  await says(tile("The Drowning"), /Chapter 1/);
  await says(tile("Siege"), /Protected by your opponent.*4/);
  await says(tile("Eager Scribe"), /Prepared/);
  await says(tile("Stage Hand"), /swampwalk/i);
  await says(tile("Stage Hand"), /protection from red/i);
  await says('#hand .afar [aria-label="Fair Copy"]', /Exile/);
  await says("#steps .turn", /Night/);
  await says("#you .holdings", /3 energy/);

  await page.locator(tile("Stage Hand")).click({ button: "right" });
  await says("#menu:popover-open", /2 × \+1\/\+1.*Battle cry.*\+1\/\+0/);
  await table.key("Escape");
  await says('#hand [aria-label="Cinderwing Drake"]', /First Spark/);
  await table.click('#hand .lit[aria-label="Cinderwing Drake"]');
  await says("#menu:popover-open", /First Spark/);
  await table.click("#menu button");
  await table.click("#opponent .life");
  await says('#hand .afar [aria-label="Cinderwing Drake"]', /Exile/);
});
