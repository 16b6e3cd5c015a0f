import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { BINARY, Table, launchPage } from "./table.js";

const page = await launchPage();
after(() => page.context().browser()?.close());

/**
 * @param {import("node:test").TestContext} context
 * @param {string[]} options
 * @param {Record<string, string>} [files]
 */
async function open(context, options, files) {
  const table = new Table(page);
  context.after(() => table.close());
  await table.open(["--seed", "1", "--first", "you", ...options], files);
  return table;
}

/**
 * Keeps a hand of nothing but one card, and casts it.
 * @param {import("node:test").TestContext} context
 * @param {string} card
 * @param {Record<string, string>} [files]
 */
async function cast(context, card, files) {
  const table = await open(context, ["one.dck", "boars.dck"], { "one.dck": `40 ${card}`, ...files });
  await table.press("Keep");
  await table.click("#hand .lit");
  return table;
}

/**
 * Casts a dart at the opponent, takes it back, and casts it again.
 * @param {Table} table
 */
async function dartWithUndo(table) {
  const life = await table.life("opponent");
  const dart = async () => {
    assert.equal(await table.click('#hand .lit[aria-label="Ember Dart"]'), "choice");
    assert.equal(await table.count(".life.lit"), 2, "both players are legal targets");
    assert.equal(await table.count(".lands .lit"), 0, "no land is");
    await table.click("#opponent .life");
    assert.equal(await table.life("opponent"), life - 2);
  };
  const before = await table.text("#felt");
  await dart();
  await table.press("Undo");
  assert.equal(await table.life("opponent"), life);
  assert.equal(await table.text("#felt"), before);
  await dart();
}

/** @param {Table} table */
async function block(table) {
  await table.click("#your-field .lit");
  if ((await table.count("#your-field .picked")) > 0) await table.click("#opponent-field .lit");
  assert.equal(await table.count("#arrows .block"), 1);
  await table.press("Block with 1");
}

test("a whole game is played by clicking, and its replay ends the same way", async (context) => {
  const table = await open(context, []);
  await table.page.getByLabel("The deck of seat A").selectOption("Darts");
  await table.page.getByLabel("The deck of seat B").selectOption("Boars");
  assert.equal(await table.press("Start the game"), "mulligan");
  assert.equal(await table.count("#tray .card"), 7);

  let hasDarted = false;
  for (let shape = await table.press("Keep"); shape !== "over"; shape = await table.question()) {
    const playable = '#hand .lit:not([aria-label="Ember Dart"])';
    if (shape === "block") await block(table);
    else if (shape === "choice") await table.click(".lit");
    else if (shape === "number") await table.click("#prompt .option");
    else if (shape === "attack") await table.press("No attack");
    else if (!hasDarted && (await table.count('#hand .lit[aria-label="Ember Dart"]'))) {
      await dartWithUndo(table);
      hasDarted = true;
    } else if (await table.count(playable)) await table.click(playable);
    else await table.press("End turn");
  }

  const log = await table.text("#log");
  assert.match(log, /You cast Ember Dart, targeting your opponent/);
  assert.match(log, /Cinder Guard blocks Reckless Boar/);
  await table.press("Save the replay");
  await table.page.locator("#toast", { hasText: "game-1.replay" }).waitFor();
  const file = path.join(table.folder, "game-1.replay");
  const replay = JSON.parse(execFileSync(BINARY, ["replay", file, "--format", "json"], { encoding: "utf8" }));
  assert.deepEqual(replay.life, [await table.life("you"), await table.life("opponent")]);
  assert.equal(await table.text("#tray .result"), replay.winner === "A" ? "You win!" : "You lose.");
});

test("a creature attacks, and a reload keeps the game and its stops", async (context) => {
  const table = await cast(context, "Quick Scout");
  await table.click('[data-key="CombatDamage"]');
  await table.press("Stop here in your turn");
  assert.equal(await table.press("Pass"), "attack");
  await table.page.reload();
  assert.equal(await table.question(), "attack");
  assert.equal(await table.count('[data-key="CombatDamage"][aria-description="Stop here in your turn"]'), 1);
  await table.click("#your-field .lit");
  await table.press("Attack with 1");
  assert.equal(await table.life("opponent"), 18);
});

test("a mode is chosen from a list, and the spell can be cancelled", async (context) => {
  const table = await cast(context, "Crossroads");
  await table.press("Cancel");
  assert.equal(await table.count("#hand .card"), 7);
  await table.click("#hand .lit");
  await table.click(".option");
  assert.equal(await table.life("you"), 23);
});

test("cards from the library are picked in the tray", async (context) => {
  const table = await cast(context, "Far Sight");
  assert.equal(await table.count("#tray .lit"), 3);
  await table.click("#tray .lit");
  assert.deepEqual([await table.count("#tray .lit"), await table.count("#tray .picked")], [2, 1]);
  assert.equal(await table.press("Done"), "priority");
});

test("a long list is searched", async (context) => {
  const table = await cast(context, "Kin Banner");
  await table.page.keyboard.type("dwar");
  await table.press("Dwarf");
  assert.equal(await table.text("#your-field .badge"), "Dwarf");
});

test("damage is divided by typing a number", async (context) => {
  const table = await cast(context, "Forked Storm");
  await table.click("#opponent .life");
  assert.equal(await table.click("#you .life"), "number");
  await table.page.locator("#prompt input").fill("11");
  await table.press("Choose");
  assert.deepEqual([await table.life("you"), await table.life("opponent")], [17, 9]);
});

test("mana is made by hand from a menu", async (context) => {
  const table = await cast(context, "Prism Shard");
  await table.click("#your-field .object");
  await table.click("#menu button");
  await table.click('#prompt button:has([aria-label="{G}"])');
  assert.equal(await table.count('#you .mana [aria-label="{G}"]'), 1);
});

test("a card's text stays text", async (context) => {
  const markup = "<img src=x onerror=alert(1)>";
  const card = `Plain Sign\n0\nArtifact\nActivated Ability\nText: ${markup}\nCost: tap\nResolve: you gain 1 life\n`;
  const table = await cast(context, "Plain Sign", { "sign.card": card });
  await table.page.locator("#your-field .object").hover();
  assert.ok((await table.text("#preview")).includes(markup));
  assert.equal(await table.count("img"), 0);
});

test("the next game uses a changed card, and errors show on the page", async (context) => {
  const table = await cast(context, "Small Mercy");
  await table.press("Gain 2 life");
  assert.equal(await table.life("you"), 22);
  const source = fs.readFileSync(path.join(table.folder, "table.card"), "utf8");

  table.write("table.card", source.replace("you may gain 2 life", "you may gian 2 life"));
  await table.click("#card-errors");
  assert.match(await table.text("#dialog"), /table\.card[^]*gian/);
  await table.press("Close");

  table.write("table.card", source.replace("you may gain 2 life", "you may gain 10 life"));
  await table.press("Menu");
  await table.page.getByText("New game", { exact: true }).locator("visible=true").click();
  await table.press("Start the game");
  await table.press("Keep");
  await table.click("#hand .lit");
  await table.press("Gain 10 life");
  assert.equal(await table.life("you"), 30);
  assert.equal(await table.count("#card-errors:visible"), 0);
});

test("a vote, the monarch and a dungeon are chosen and shown", async (context) => {
  const deck = "3 Town Meeting\n2 Paper Crown\n2 Cellar Door";
  const table = await open(context, ["own.dck", "boars.dck"], { "own.dck": deck });
  await table.press("Keep");
  await table.click('#hand .lit[aria-label="Paper Crown"]');
  await table.click('#hand .lit[aria-label="Cellar Door"]');
  await table.press("Tomb of Annihilation");
  assert.match(await table.text("#you .holdings"), /Monarch\s+Tomb of Annihilation: Trapped Entry/);
  await table.click('#hand .lit[aria-label="Town Meeting"]');
  await table.press("Feast");
  assert.match(await table.text("#log"), /You vote for feast/);
});

test("a companion is revealed and fetched, and a wish reaches the sideboard", async (context) => {
  const deck = "40 Far Wish\nSB: 1 Loyal Heron\nSB: 1 Quick Scout\nSB: 1 Paper Crown";
  const table = await open(context, ["own.dck", "boars.dck"], { "own.dck": deck });
  assert.equal(await table.click('#tray .lit[aria-label="Loyal Heron"]'), "mulligan");
  await table.press("Keep");
  assert.equal(await table.text("#you .holdings"), "Companion: Loyal Heron");
  await table.click('#hand .afar .lit[aria-label="Loyal Heron"]');
  await table.click("#menu button");
  await table.click('#hand .lit[aria-label="Far Wish"]');
  await table.press("Put a card from your sideboard into your hand");
  await table.click('#tray .lit[aria-label="Quick Scout"]');
  assert.equal(
    await table.count('#hand .held:not(.afar) :is([aria-label="Loyal Heron"], [aria-label="Quick Scout"])'),
    2,
  );
});

test("a controlled opponent's cards are played from their hand", async (context) => {
  const decks = { "own.dck": "40 Puppet Strings", "other.dck": "40 Forest" };
  const table = await open(context, ["own.dck", "other.dck"], decks);
  await table.press("Keep");
  await table.click("#hand .lit");
  await table.press("End turn");
  assert.match(await table.text("#prompt p"), /^For your opponent: Their main phase/);
  assert.equal(await table.text("#opponent .holdings .badge >> nth=0"), "Controlled by you");
  await table.click('#hand .afar .lit[aria-label="Forest"]');
  assert.equal(await table.count("#opponent-field .lands .object"), 1);
});

test("a commander is cast, deals its damage, and goes back to the command zone", async (context) => {
  const deck = "Commander\n1 Marshal Oru\n\nDeck\n99 Forest";
  const table = await open(context, ["own.dck", "own.dck", "--rules", "commander"], { "own.dck": deck });
  await table.press("Keep");
  await table.click('#hand .afar .lit[aria-label="Marshal Oru"]');
  assert.equal(await table.press("Pass"), "attack");
  await table.press("All");
  await table.press("Attack with 1");
  await table.press("Pass");
  assert.deepEqual(
    [await table.life("opponent"), await table.text("#opponent .holdings > .badge")],
    [33, "7/21 from Marshal Oru"],
  );
  await table.click("#your-field .lit");
  await table.click("#menu button");
  await table.press("To the command zone");
  assert.equal(await table.text("#you .holdings"), "Tax 2 on Marshal Oru");
  assert.equal(await table.count('#hand .afar [aria-label="Marshal Oru"]:not(.lit)'), 1);
});
