import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { Server } from "./server.js";
import { launchPage } from "./table.js";

/** @import { Page } from "playwright-core" */

const PACKAGE = path.join(import.meta.dirname, "..");
const GIANT = "Swift Giant\n0\nCreature Giant\n7/7\nHaste\n";

const browser = /** @type {import("playwright-core").Browser} */ ((await launchPage()).context().browser());
after(() => browser.close());

/**
 * A browser profile of its own, which keeps the states that it is pushed and can have its socket cut.
 * @param {import("node:test").TestContext} context
 * @param {string} link
 */
async function visitor(context, link) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  const seen = { page, errors: /** @type {string[]} */ ([]), states: /** @type {unknown[]} */ ([]), cut: () => {} };
  context.after(() => page.close().then(() => assert.deepEqual(seen.errors, [])));
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("request", (request) => {
    const secret = link.split("#")[1];
    const logged = request.url().split("#")[0] + request.headers().referer;
    if (secret && logged.includes(secret)) seen.errors.push(`the token is in ${logged}`);
  });
  await page.routeWebSocket(/socket/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (message) seen.states.push(JSON.parse(String(message)).state);
      socket.send(message);
    });
    seen.cut = () => void socket.close();
  });
  await page.addInitScript('localStorage.setItem("quick", "true")');
  await page.goto(link);
  return seen;
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
async function press(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await page.mouse.move(0, 0);
}

/**
 * @param {Page} page
 * @param {string} shape
 */
const asked = (page, shape) => page.locator(`body[aria-busy="false"] #prompt[data-shape="${shape}"]`).waitFor();

/**
 * Clicks, and waits until the move has been made.
 * @param {Page} page
 * @param {string} selector
 */
async function move(page, selector) {
  const revision = await page.locator("body").getAttribute("data-revision");
  await page.locator(selector).first().click();
  await page.mouse.move(0, 0);
  await page.locator(`body[aria-busy="false"]:not([data-revision="${revision}"])`).waitFor();
}

/** @type {(page: Page, label: string) => Promise<void>} */
const answer = (page, label) => move(page, `button:text-is("${label}"):visible`);

/** @param {Page} page */
async function attackWithAll(page) {
  await asked(page, "priority");
  await move(page, "#prompt .primary");
  await asked(page, "attack");
  await press(page, "All");
  await move(page, "#prompt .primary");
}

/**
 * Has tsc check states against the page's types. The server may send more than they name.
 * @param {unknown[]} states
 * @param {string} folder
 */
function checkTypes(states, folder) {
  const file = path.join(folder, "states.ts");
  const declaration = `import type { State } from ${JSON.stringify(path.join(PACKAGE, "page/api.js"))};
    declare function check<T extends State>(state: T): void;`;
  fs.writeFileSync(file, [declaration, ...states.map((state) => `check(${JSON.stringify(state)});`)].join("\n"));
  const config = { extends: path.join(PACKAGE, "tsconfig.json"), include: [file] };
  fs.writeFileSync(path.join(folder, "tsconfig.json"), JSON.stringify(config));
  const { status, stdout } = spawnSync("npx", ["tsc", "-p", folder], { cwd: PACKAGE, encoding: "utf8" });
  assert.equal(status, 0, stdout.slice(0, 2000));
}

test("two browsers play a whole game, through a dropped request, a lost connection and a restart", async (context) => {
  const server = new Server(context, { "giant.card": GIANT, "giants.dck": "40 Swift Giant" });
  const command = ["--friends", "--first", "A", "--port", "0"];
  const { links } = await server.start(...command);
  const [hosts, guests] = [await visitor(context, links[0].url), await visitor(context, links[1].url)];
  const [host, guest] = [hosts.page, guests.page];
  assert.equal(await host.getByLabel("The link for Friend 1").inputValue(), links[1].url);

  await press(guest, "Give a name");
  await guest.getByRole("textbox").fill("Maya");
  await press(guest, "Use this name");
  await press(guest, "Paste a list");
  await guest.getByRole("textbox").fill("40 Swift Gaint");
  await press(guest, "Use this list");
  await guest.getByRole("alert").getByText("Swift Giant").waitFor();
  await guest.getByRole("textbox").fill("// Name: Woods\n40 Forest");
  await press(guest, "Use this list");
  await host.getByLabel("The link for Maya").waitFor();
  await host.getByLabel("The deck of seat B").getByText("Woods").waitFor({ state: "attached" });
  await host.getByRole("button", { name: "Start the game" }).dblclick();
  await host.mouse.move(0, 0);
  await answer(host, "Keep");
  await answer(guest, "Keep");

  // The move arrives and its reply is lost, so the page sends it again.
  await asked(host, "priority");
  await host.route("**/api/act", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await move(host, "#hand .lit");
  await asked(host, "priority");
  assert.equal(await host.locator("#your-field .object").count(), 1);
  await attackWithAll(host);
  await asked(host, "priority");
  await answer(host, "End turn");

  guests.cut();
  await guest.reload();
  await asked(guest, "priority");
  await move(guest, "#hand .lit");
  await host.locator("#log", { hasText: "Forest" }).waitFor();

  await server.kill();
  await guest.locator('body[data-connection="lost"]').waitFor();
  await host.locator('body[data-connection="lost"]').waitFor();
  assert.deepEqual((await server.start(...command)).links.at(-1).url, links[1].url);
  await guest.locator('body[data-connection="connected"]').waitFor();

  await press(guest, "Undo");
  await host.locator(".banner", { hasText: "Maya asks to undo" }).waitFor();
  await press(host, "Allow");
  await guest.locator("#your-field .object").waitFor({ state: "detached" });
  hosts.cut();
  await answer(guest, "End turn");
  await asked(guest, "choice");
  await move(guest, "#hand .lit");

  await asked(host, "priority");
  await move(host, "#hand .lit");
  await attackWithAll(host);
  assert.equal(await host.locator("#tray .result").innerText(), "You win!");
  assert.equal(await guest.locator("#tray .result").innerText(), "You lose.");
  const sampled = [hosts, guests].flatMap(({ states }) => states.filter((_, index) => index % 3 === 0));
  checkTypes(sampled, server.folder);

  const stranger = await visitor(context, links[1].url.split("#")[0]);
  await stranger.page.getByText("This table is private").waitFor();
});

test("the lobby seats a game of four, and an old tab makes no move in the next server's game", async (context) => {
  const server = new Server(context, { "giant.card": GIANT });
  const { url } = await server.start("--first", "you", "--port", "0");
  const { page } = await visitor(context, url);
  await page.getByLabel("The deck of seat A").locator(":checked", { hasText: "Random" }).waitFor({ state: "attached" });
  await page.keyboard.press("Escape");
  await page.getByLabel("Rules").selectOption("Commander");
  await press(page, "Add a seat");
  await page.getByLabel("Who has seat C").selectOption("Random bot");
  await press(page, "Add a seat");
  await press(page, "Start the game");
  await asked(page, "mulligan");
  assert.equal(await page.locator(".life").count(), 4);

  // The click is made before the restart, and reaches the new server.
  await page.route(
    "**/api/act",
    async (route) => {
      await server.kill();
      await server.start("random", "random", "--first", "you", "--port", new URL(url).port);
      await route.continue().catch(() => {});
    },
    { times: 1 },
  );
  await press(page, "Keep");
  await page.locator("#toast").waitFor();
  await page.locator(".life").nth(2).waitFor({ state: "detached" });
  await asked(page, "mulligan");
});
