// A quest in a browser, across reloads and restarts of its server.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Server } from "./server.js";
import { Table, launchPage } from "./table.js";

const page = await launchPage();
after(() => page.context().browser()?.close());

/** Whoever casts one of these wins. */
const CARDS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
  .map((letter) => `Omen ${letter}\n0\nSorcery\nSpell\nResolve: each opponent loses 20 life\n`)
  .join("\n");
const SET = { "set.toml": 'name = "Omens"\n[booster]\ncube = 5\n', "cards.card": CARDS };

/** @param {string | RegExp} name */
async function press(name) {
  await page.locator('#quest[aria-busy="true"]:visible').waitFor({ state: "hidden" });
  await page.getByRole("button", { name, exact: true }).first().click();
  await page.mouse.move(0, 0);
}

/** @param {string | RegExp} text */
const see = (text) => page.locator('#quest[aria-busy="false"]').getByText(text).first().waitFor();

const credits = async () => parseInt(await page.locator('#quest[aria-busy="false"] header .credits').innerText());

/** @param {import("node:test").TestContext} context */
async function begin(context) {
  const [server, table] = [new Server(context, SET), new Table(page)];
  context.after(() => table.close());
  const start = async () => page.goto((await server.start("--port", "0", "--seed", "1")).url);
  await start();
  await press("Quest");
  await press("Begin a quest");
  const file = path.join(server.folder, "quest-1.quest");
  const saved = () => JSON.parse(fs.readFileSync(file, "utf8")).quest;
  return { server, table, file, saved, restart: () => server.kill().then(start) };
}

test("a quest is saved at each step, and goes on after a restart in the middle of a game", async (context) => {
  const { server, table, saved, restart } = await begin(context);
  await press("Open the first");
  await see("Open the next (5 left)");
  assert.equal(await table.count("#quest .opened .copy"), 5);
  const first = saved().cards;
  await page.reload();
  await see("You have 5 boosters to open.");
  assert.deepEqual(saved().cards, first);

  await press("Open a booster");
  await press("Open all 4");
  await press("Done");
  await press("Build it for me");
  await see("The deck is legal.");
  await press("Done");
  await press(/^Play against .* Raider$/);
  assert.equal(await table.question(), "mulligan");
  await table.click("#prompt .primary");
  assert.ok(await page.locator("#undo").isDisabled());
  const hand = await table.text("#hand");

  // The quest's own file is enough, without the table's.
  await server.kill();
  fs.rmSync(path.join(server.folder, ".cardwright-table"), { recursive: true });
  await restart();
  await press("Quest");
  await press("Continue");
  assert.equal(await table.question(), "priority");
  await restart();
  assert.equal(await table.question(), "priority");
  assert.equal(await table.text("#hand"), hand);

  await table.click('#hand .lit[aria-label^="Omen"]');
  await press("Collect 140 credits");
  await see(/You beat .* Raider, for 140 credits and 3 renown/);
  await restart();
  assert.equal(await credits(), 290);

  await press("Buy");
  await press(/^Buy Omen/);
  await see("Bought");
  const left = await credits();
  await press("Sell");
  await press(/^Sell Omen/);
  await page.locator('#quest[aria-busy="false"] .back:enabled').waitFor();
  assert.ok(left < 290 && (await credits()) > left);
  await press(/^Buy back Omen/);
  await press("Record");
  await see("1 win, 0 losses");
  assert.deepEqual([await credits(), saved().credits], [left, left]);
});

test("a renamed card is missing until it is back, and a file that has changed is left alone", async (context) => {
  const { server, file, saved } = await begin(context);
  await press("Open all 6");
  await press("Done");
  await press("Record");
  const [name = ""] = Object.keys(saved().cards);
  fs.writeFileSync(path.join(server.folder, "cards.card"), CARDS.replace(name, "New Name"));
  await see(`${name} (not in the set)`);
  fs.writeFileSync(path.join(server.folder, "cards.card"), CARDS);
  await page.locator("#quest .lacking").waitFor({ state: "detached" });

  await press("Buy");
  const later = fs.readFileSync(file, "utf8").replace('"version": 1', '"version": 2');
  fs.writeFileSync(file, later);
  await press(/^Buy a booster/);
  await see("Something else has changed or moved quest-1.quest");
  await see("from a later release");
  assert.equal(fs.readFileSync(file, "utf8"), later);
});
