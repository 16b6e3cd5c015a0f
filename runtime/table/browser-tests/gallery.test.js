import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BINARY, Table, launchPage } from "./table.js";

const page = await launchPage();
after(() => page.context().browser()?.close());

const MARKUP = "<img src=x onerror=alert(1)></script>";
const CARDS = fs.readFileSync(path.join(import.meta.dirname, "../../gallery/tests/gallery/cards.card"), "utf8");
/** Two pictures of one pixel. */
const ART = ["R0lGODlhAQABAIAAAP8AAAAAACwAAAAAAQABAAACAkQBADs=", "R0lGODlhAQABAIAAAAAA/wAAACwAAAAAAQABAAACAkQBADs="];

/** The first word of each card that is shown, in order. */
async function shown() {
  const names = await page.locator("#grid article:not([hidden]) .side:first-child .picture img").all();
  return (await Promise.all(names.map((it) => it.getAttribute("alt")))).map((name) => name?.split(" ")[0]).join(" ");
}

/** @param {string} label */
function choose(label) {
  return page.locator(".chip", { hasText: new RegExp(`^${label}$`) }).click();
}

test("a spoiler is filtered and sorted from a folder, and asks for nothing outside it", async (context) => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardwright-"));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(path.join(folder, "a.card"), CARDS.replace("It never", MARKUP).split("Broken Thing")[0] ?? "");
  execFileSync(BINARY, ["render", "a.card", "--to", "html", "-o", "site"], { cwd: folder });
  const site = pathToFileURL(path.join(folder, "site/")).href;
  /** @type {string[]} */
  const faults = [];
  page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  page.on("requestfailed", (request) => request.failure()?.errorText.includes("ABORTED") || faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  context.after(() => page.removeAllListeners("request"));

  await page.goto(`${site}index.html`);
  assert.equal(await shown(), "Cinder Ash Dune Séer's Muster Pale Quiet Reed Salt Spark");
  assert.ok((await page.locator("#card-cinder-imp").ariaSnapshot()).includes(MARKUP));
  await page.getByRole("img", { name: "Bog Horror" }).evaluate((image) => (image.scrollIntoView(), image.decode()));

  await choose("Green");
  assert.equal(await shown(), "Dune Reed");
  await choose("Multicolor");
  await page.getByLabel("Sort by").selectOption("Mana value");
  assert.equal(await shown(), "Reed Dune Ash");
  await choose("Common");
  await page.reload();
  assert.equal(await shown(), "Dune");
  assert.equal(await page.locator("#count").innerText(), "1 of 10 cards");

  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("searchbox").fill('"{u}" -draw');
  assert.equal(await shown(), "Séer's");
  await page.locator(".charts").getByRole("link", { name: "Chart" }).click();
  assert.equal(await shown(), "Séer's Salt");
  await choose("Unfinished");
  await choose("7\\+");
  await choose("Creature");
  assert.equal(await shown(), "Salt");

  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("link", { name: "Reed Scout" }).press("Enter");
  assert.match(await page.getByRole("dialog").innerText(), /Landfall[^]*Menace/);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Escape");
  await page.locator("#card-cinder-imp a:focus").waitFor();
  assert.deepEqual(faults, []);
});

test("the served gallery follows its files, and keeps its filters and its place", async (context) => {
  const table = new Table(page);
  context.after(() => table.close());
  const ox = (/** @type {string} */ step) => `Zephyr Ox\nW\nInstant\nArt: ox.gif\nSpell\nResolve: ${step}\n`;
  await table.open([], { "ox.card": ox("draw a card"), "set.toml": 'format = 1\nname = "Herds"\n' });
  await page.goto(await page.getByRole("link", { name: "See the cards" }).evaluate((link) => link.href));
  await page.getByText("cannot use the picture ox.gif").waitFor();

  const picture = page.locator("#card-zephyr-ox .picture img");
  const drawings = new Set();
  for (const art of ART) {
    const before = await picture.getAttribute("src");
    fs.writeFileSync(path.join(table.folder, "ox.gif"), Buffer.from(art, "base64"));
    await page.locator(`#card-zephyr-ox .picture img:not([src="${before}"])`).waitFor();
    drawings.add(await picture.evaluate(async (image) => (await fetch(image.src)).text()));
  }
  assert.equal(drawings.size, 2);
  assert.equal(await table.count("#errors pre"), 0);

  await page.getByRole("searchbox").fill("-boar");
  await picture.scrollIntoViewIfNeeded();
  const [before, place] = [await shown(), await picture.boundingBox()];
  assert.ok(await page.evaluate("scrollY > 0"));
  table.write("ox.card", ox("drwa a card"));
  await page.locator("#errors pre", { hasText: "drwa" }).waitFor();
  table.write("set.toml", "name = ");
  await page.locator("#errors pre", { hasText: "set.toml" }).waitFor();
  table.write("ox.card", ox("you gain 3 life"));
  table.write("set.toml", 'format = 1\nname = "Flocks"\n');
  await page.getByRole("heading", { name: "Flocks" }).waitFor();
  assert.match((await page.locator("#card-zephyr-ox").textContent()) ?? "", /You gain 3 life/);
  assert.equal(await table.count("#errors pre"), 0);
  assert.deepEqual([await shown(), await picture.boundingBox()], [before, place]);
});
