// No press answers a question that has not been seen, and a game can be played by touch or by keys alone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Table, launchPage, openTab } from "./table.js";

const page = await launchPage();
const browser = page.context().browser();
after(() => browser?.close());

const SECRETS = `Masked Elk\n9\nCreature Elk\n4/4\nMorph 0\n
Slow Spark\n9\nSorcery\nSuspend 2, 0\nSpell\nResolve: you gain 1 life\n
Masquerade\n0\nSorcery\nSpell\nResolve: manifest a card named "Masked Elk" from your hand\n`;

/**
 * @param {import("node:test").TestContext} context
 * @param {string} deck
 * @param {import("playwright-core").Page} tab
 */
async function open(context, deck, tab = page) {
  const table = new Table(tab);
  context.after(() => table.close());
  const files = { "own.dck": deck, "other.dck": "40 Forest", "secrets.card": SECRETS };
  await table.open(["own.dck", "other.dck", "--seed", "1", "--first", "you"], files);
  assert.equal(await table.question(), "mulligan");
  return table;
}

/** @param {Table} table */
const focused = (table) => table.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText");

test("a double click makes one move", async (context) => {
  // The page's clock stands still, so the second click is in time however long the next question takes to come.
  const tab = await openTab(browser);
  await tab.clock.install({ time: 0 });
  await tab.clock.pauseAt(3_600_000);
  const table = await open(context, "40 Quick Scout", tab);
  const twice = async (/** @type {string} */ selector, /** @type {number} */ clickCount) => {
    await tab.clock.runFor(500);
    await tab.locator(selector).first().hover();
    for (const count of [1, clickCount]) {
      await tab.mouse.down({ clickCount: count });
      await tab.mouse.up({ clickCount: count });
      await table.question();
    }
  };
  await twice("#prompt .primary", 2);
  assert.match(await table.text("#steps [aria-current]"), /^Main$/, "the main phase is not passed");
  await twice("#hand .held:nth-child(4) .lit", 2);
  await twice("#hand .held:nth-child(3) .lit", 1);
  assert.equal(await table.count("#hand .card"), 5, "the card that slid under the pointer is not cast");
  await twice("#prompt .primary", 1);
  assert.equal(await table.question(), "attack", "the attack is not skipped");

  // No time passes from here on: a click that is aimed at something else does not wait.
  await tab.locator("#your-field .lit").first().dblclick();
  assert.equal(await table.text("#prompt .primary"), "Attack with 1", "the pick is not taken back");
  await table.press("Attack with 1");
  assert.equal(await table.life("opponent"), 18);
});

test("a press that began before the question, or a held key, answers nothing", async (context) => {
  const table = await open(context, "40 Quick Scout");
  await table.press("Keep");
  await table.click("#hand .lit");
  await page.locator("#your-field .object").hover();
  await page.mouse.down();
  await page.locator("#prompt .primary").dispatchEvent("click");
  assert.equal(await table.question(), "attack");
  await table.settled();
  await page.mouse.up();
  assert.equal(await table.text("#prompt .primary"), "No attack");

  await table.press("Undo");
  await table.settled();
  for (let repeat = 0; repeat < 3; repeat += 1) {
    await page.keyboard.down("p");
    assert.equal(await table.question(), "attack");
    await table.settled();
  }
  await page.keyboard.up("p");
});

test("a move that is not the plain one has a menu, and conceding asks", async (context) => {
  const table = await open(context, "3 Slow Spark\n1 Masked Elk\n3 Masquerade");
  await table.press("Keep");
  await table.click('#hand .lit[aria-label="Slow Spark"]');
  assert.match(await table.text("#menu"), /suspend/i);
  assert.equal(await table.count("#hand .card"), 7);
  await table.click('#hand .lit[aria-label="Masquerade"] >> nth=-1');
  assert.equal(await table.count("#hand .card"), 7, "a click beside a menu only closes it");
  await table.click('#hand .lit[aria-label="Slow Spark"]');
  await table.click("#menu button");
  assert.match(await table.text("#you .holdings"), /Slow Spark, 2 × time/);
  await table.click('#hand .lit[aria-label="Masquerade"]');
  await table.click("#your-field .lit");
  assert.match(await table.text("#menu"), /face up/);
  assert.equal(await table.count('#your-field [aria-label="Face-down card"]'), 1);
  await table.click("#menu button");
  assert.equal(await table.count('#your-field [aria-label="Masked Elk"]'), 1);

  await table.press("Menu");
  await table.press("Concede");
  assert.equal(await focused(table), "Cancel");
  assert.equal(await table.key("Enter"), "priority");
  await table.press("Menu");
  await table.press("Concede");
  assert.equal(await table.press("Concede"), "over");
});

test("a turn is played by the keyboard alone", async (context) => {
  const table = await open(context, "40 Quick Scout");
  assert.equal(await focused(table), "Keep");
  await table.key("Shift+Tab");
  assert.equal(await table.key("Space"), "choice", "Space presses what has the focus, and a card goes to the bottom");
  assert.equal(await table.key("1"), "mulligan");
  assert.equal(await table.key("Space"), "priority");
  await table.key("1");
  await table.key("2");
  assert.equal(await table.key("Space"), "attack");
  assert.match((await page.locator("#announcer").textContent()) ?? "", /attack/);

  await table.key("Tab");
  assert.equal(await focused(table), "Quick Scout", "the first attacker is one key away");
  await table.key("Enter");
  await table.key("ArrowRight");
  await table.key("Space");
  assert.equal(await table.count('#your-field :focus[aria-pressed="true"]'), 1, "the focus is kept");
  await page.reload();
  await table.question();
  assert.equal(await table.text("#prompt .primary"), "Attack with 2", "and so are the picks");
  assert.equal(await table.key("z"), "attack");
  assert.equal(await table.text("#prompt .primary"), "Attack with 1");
  await table.key("Enter");
  assert.equal(await table.life("opponent"), 18);

  await table.key("?");
  assert.match(await table.text("#dialog"), /Undo/);
});

test("a touch reads a card, and a second step plays it", async (context) => {
  const tablet = await openTab(browser, { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true });
  const table = await open(context, "4 Free Spark\n3 Quick Scout", tablet);
  await table.tap("#prompt .primary");
  await table.tap('#hand [aria-label="Free Spark"]');
  assert.equal(await table.count("#hand .card"), 7);
  assert.match(await table.text("#menu"), /deals 10 damage/);
  assert.ok(((await tablet.locator("#menu .card").boundingBox())?.width ?? 0) >= 280);

  await table.tap('#hand [aria-label="Quick Scout"]');
  await table.tap("#menu button");
  await table.tap('#hand [aria-label="Free Spark"]');
  assert.equal(await table.tap("#menu button"), "choice");
  assert.equal(await table.tap("#opponent .life"), "choice");
  await table.tap("#menu button");
  assert.equal(await table.life("opponent"), 10);

  assert.equal(await table.tap("#prompt .primary"), "attack");
  await table.tap("#your-field .lit");
  const faults = await tablet.locator("#game").evaluate((game) => {
    const shown = (/** @type {string} */ selector) =>
      [...game.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const small = shown("button:enabled").filter((it) => it.offsetHeight < 44 || it.offsetWidth < 36);
    const faint = shown(".name, .corner").filter((it) => parseFloat(globalThis.getComputedStyle(it).fontSize) < 11);
    return [...small, ...faint].map((it) => it.outerHTML);
  });
  assert.deepEqual(faults, []);
  await table.tap("#prompt .primary");
  assert.match(await table.text("#log"), /Quick Scout attacks/);
});
