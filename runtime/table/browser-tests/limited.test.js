import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Server } from "./server.js";
import { launchPage } from "./table.js";

/** @import { Page } from "playwright-core" */

const browser = /** @type {import("playwright-core").Browser} */ ((await launchPage()).context().browser());
after(() => browser.close());

/** A cube of 24 different creatures, in packs of two. */
const SET = {
  "set.toml": 'name = "Totems"\n[booster]\ncube = 2\n',
  "cards.card": [..."ABCDEFGHIJKLMNOPQRSTUVWX"]
    .map((letter, index) => `Totem ${letter}\n${1 + (index % 4)} ${"WUBRG"[index % 5]}\nCreature Spirit\n2/2\n`)
    .join("\n"),
};

/**
 * @param {import("node:test").TestContext} context
 * @param {string} link
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function visit(context, link, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce", ...options });
  /** @type {string[]} */
  const errors = [];
  context.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && errors.push(message.text()));
  await page.addInitScript('localStorage.setItem("quick", "true")');
  await page.goto(link);
  return page;
}

/**
 * @param {Page} page
 * @param {string | import("playwright-core").Locator} target A button's words, or the thing itself.
 */
async function click(page, target) {
  const named = (/** @type {string} */ name) => page.locator("button:visible").getByText(name, { exact: true });
  await (typeof target === "string" ? named(target) : target).click();
  // A pointer that rests where it clicked has to wait out the time of a double click.
  await page.mouse.move(0, 0);
}

const settled = (/** @type {Page} */ page) => page.locator("html:not([data-settling])").waitFor();
const sees = (/** @type {Page} */ page, /** @type {string | RegExp} */ text) =>
  page.getByText(text).locator("visible=true").first().waitFor();
const names = (/** @type {Page} */ page, /** @type {string} */ pane) =>
  page.locator(`${pane} .copy`).evaluateAll((cards) => cards.map((card) => card.ariaLabel).sort());
/** Waits until the server has taken all that the page has sent. */
const idle = (/** @type {Page} */ page) =>
  page.locator('body[aria-busy="false"] .builder[aria-busy="false"] .search:not([aria-busy="true"])').waitFor();

/**
 * @param {Page} page
 * @param {Record<string, string>} choices
 */
async function openPacks(page, choices) {
  await click(page, "Draft or sealed");
  for (const [label, value] of Object.entries({ Bots: "random", ...choices })) {
    await page.locator("dialog").getByLabel(label, { exact: true }).selectOption(value);
  }
  await click(page, "Open the packs");
}

/**
 * The first card of the pack that follows so many picks.
 * @param {Page} page
 * @param {number} picks
 */
async function offered(page, picks) {
  const card = page.locator(`.drafting[data-picks="${picks}"] .pack .copy`).first();
  return { card, name: await card.getAttribute("aria-label") };
}

/**
 * @param {Page} page
 * @param {number} picks
 */
async function pickByMouse(page, picks) {
  const { card, name } = await offered(page, picks);
  await card.dblclick();
  await page.locator(`.drafting[data-picks="${picks}"]`).waitFor({ state: "detached" });
  return name;
}

/**
 * @param {Page} page
 * @param {number} picks
 */
async function pickByKeys(page, picks) {
  const { card, name } = await offered(page, picks);
  if (picks === 0) await card.focus();
  await settled(page);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await page.locator(`.drafting[data-picks="${picks}"]`).waitFor({ state: "detached" });
  return name;
}

/**
 * @param {Page} page
 * @param {number} picks
 */
async function pickByTouch(page, picks) {
  const { card, name } = await offered(page, picks);
  await card.tap();
  if (picks > 0) await card.tap();
  assert.equal(await page.locator(".drafting").getAttribute("data-picks"), String(picks), "a touch only reads");
  await page
    .locator(picks > 0 ? ".drafting" : "#menu")
    .getByText(`Pick ${name}`)
    .tap();
  await page.locator(`.drafting[data-picks="${picks}"]`).waitFor({ state: "detached" });
  return name;
}

test("a friend and bots draft, through a restart, to the first game", async (context) => {
  const server = new Server(context, SET);
  const options = ["--friends", "--port", "0", "--seed", "1"];
  const { links } = await server.start(...options);
  const host = await visit(context, links[0].url);
  const friend = await visit(context, links[1].url, { hasTouch: true, viewport: { width: 820, height: 1180 } });
  await openPacks(host, { Seats: "4", Matches: "1" });

  /** @type {[(string | null)[], (string | null)[]]} */
  const taken = [[], []];
  await sees(host, "Packs go left");
  taken[0].push(await pickByKeys(host, 0));
  await host.locator(".seating .awaited", { hasText: "Friend 1" }).waitFor();
  taken[1].push(await pickByTouch(friend, 0));
  // The focus has followed the pack.
  taken[0].push(await pickByKeys(host, 1));
  await sees(host, "Waiting for Friend 1.");
  taken[1].push(await pickByTouch(friend, 1));
  await sees(host, "Packs go right");

  await server.kill();
  await host.locator('body[data-connection="lost"]').waitFor();
  await server.start(...options);
  await friend.reload();
  await Promise.all([host, friend].map((page) => page.locator('body[data-connection="connected"]').waitFor()));
  assert.deepEqual(await names(friend, ".picks"), taken[1].toSorted());
  for (let picks = 2; picks < 6; picks += 1) {
    const both = await Promise.all([host, friend].map((page) => pickByMouse(page, picks)));
    both.forEach((name, person) => taken[person]?.push(name));
  }

  const play = async (/** @type {Page} */ page, /** @type {number} */ person) => {
    await idle(page);
    assert.deepEqual(await names(page, ".source"), taken[person]?.toSorted(), "each pick was the card that was seen");
    await click(page, "Build it for me");
    await click(page, "Done");
    await sees(page, `Round 1: you play ${person === 0 ? "Friend 1" : "Host"}`);
    await click(page, page.locator(".next .primary"));
    await page.locator('body[data-screen="game"] #prompt[data-shape]').waitFor();
  };
  await Promise.all([host, friend].map(play));
  const asked = await Promise.any(
    [host, friend].map((page) =>
      page
        .locator('#prompt[data-shape="mulligan"]')
        .waitFor()
        .then(() => page),
    ),
  );
  assert.equal(await asked.locator("#tray .card").count(), 7);
});

test("a sealed deck is built, outlasts a reload, and is changed between games", async (context) => {
  const server = new Server(context, SET);
  const page = await visit(context, (await server.start("--port", "0", "--seed", "1")).url);
  await openPacks(page, { Format: "sealed", Seats: "2" });
  await idle(page);
  assert.equal((await names(page, ".source")).length, 12);
  await page.getByLabel("Search", { exact: true }).fill("mv=2");
  await idle(page);
  const [name, ...others] = await names(page, ".source");
  assert.ok([name, ...others].every((it) => /[AEIMQU]$/.test(it ?? "")));
  await click(page, page.locator(`.source [aria-label="${name}"]`));
  await click(page, "Suggest basic lands");
  await sees(page, "The deck has 18 cards, and needs at least 40.");
  await page.getByRole("img", { name: "Mana value 2: 1 spell" }).waitFor();
  await idle(page);
  await page.reload();
  await idle(page);
  assert.ok((await names(page, ".chosen")).includes(name));

  await click(page, "Build it for me");
  await click(page, "Done");
  await click(page, page.locator(".next .primary"));
  await page.locator('#prompt[data-shape="mulligan"]').waitFor();
  await click(page, "Menu");
  await click(page, "Concede");
  await click(page, page.locator("dialog .danger"));
  await click(page, "Go on");
  await sees(page, "You trail 0–1. You choose who plays first.");

  await click(page, "Change your deck");
  await click(page, page.getByLabel("One Forest more"));
  await click(page, "Done");
  fs.appendFileSync(path.join(server.folder, "cards.card"), "Flying\n");
  await sees(page, "You have edited Totem X.");
  await click(page, "Ready to draw first");
  await sees(page, /plays first\. Keep/);
  assert.match(await page.locator("#you").innerText(), /\b34\b/, "the library is of the changed deck");
});

test("any deck is searched for, pasted, saved, downloaded and played", async (context) => {
  const server = new Server(context, SET);
  const page = await visit(context, (await server.start("--port", "0", "--seed", "1")).url);
  await click(page, "Build a deck");
  await idle(page);
  await page.getByLabel("Cards to search").selectOption("served");
  await page.getByLabel("Search", { exact: true }).fill("!shock");
  await idle(page);
  await page.locator(".source .copy").click({ clickCount: 5 });
  await page.locator(".source .copy").click({ modifiers: ["Shift"] });
  await sees(page, "You have 6");
  await click(page, page.locator(".faults button"));
  await sees(page, 'There are 6 of "Shock", and the limit is 4 (rule 100.2a).');
  await page.reload();
  await sees(page, "Sideboard 1");

  await click(page, "More");
  await click(page, "Paste a list");
  await page.getByLabel("The list").fill("// Name: <b>Burn</b>\n4 Shock\n1 Totem Aa\n36 Mountain");
  await click(page, "Read the list");
  await sees(page, '"Totem Aa" is not a known card; did you mean "Totem A"?');
  assert.ok(await page.getByRole("button", { name: "Play it" }).isDisabled());
  await click(page, page.locator(".chosen .faulty"));

  const [list, file] = ["// Name: <b>Burn</b>\n4 Shock\n36 Mountain\n", path.join(server.folder, "decks/b-burn-b.txt")];
  fs.mkdirSync(path.dirname(file));
  fs.writeFileSync(file, "40 Forest\n");
  await click(page, "Save");
  await sees(page, "Replace that deck?");
  assert.equal(fs.readFileSync(file, "utf8"), "40 Forest\n");
  await click(page, "Replace it");
  await sees(page, "Saved as");
  assert.equal(fs.readFileSync(file, "utf8"), list);
  await click(page, "More");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download as a list")]);
  assert.equal(fs.readFileSync(await download.path(), "utf8"), list);

  await click(page, "Open");
  await click(page, "Queen's Court");
  await sees(page, "100 / 100");
  await click(page, "Undo");
  await click(page, "Play it");
  await page.locator('#prompt[data-shape="mulligan"]').waitFor();
  assert.match(await page.locator("#tray").innerHTML(), /Mountain/);
  await sees(page, "<b>Burn</b>");
});
