// A served table with a browser at it, and the clicks that the tests are made of.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const ROOT = path.join(import.meta.dirname, "../../..");
export const BINARY = process.env.CARDWRIGHT ?? path.join(ROOT, "target/debug/cardwright");

/** A tab of a headless Chromium, set to play without pauses. */
export async function launchPage() {
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  assert.ok(executablePath, "Put chromium on the PATH, or its path in CHROMIUM.");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  return openTab(browser);
}

/**
 * A tab that shares nothing with the others.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function openTab(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(30_000);
  await page.addInitScript('localStorage.setItem("quick", "true")');
  return page;
}

export class Table {
  /** A copy of the test cards, which the server runs in. */
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardwright-"));
  /** @type {string[]} */
  errors = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.removeAllListeners("pageerror").on("pageerror", (error) => this.errors.push(error.message));
    page.removeAllListeners("console").on("console", (message) => {
      if (message.text().includes("Content Security")) this.errors.push(message.text());
    });
  }

  /**
   * Serves the test cards, with `files` added, and opens the page.
   * @param {string[]} options
   * @param {Record<string, string>} files
   */
  async open(options, files = {}) {
    fs.cpSync(path.join(ROOT, "tests/table-set"), this.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    const command = ["serve", "--cards", ".", "--port", "0", "--format", "json", ...options];
    this.server = spawn(BINARY, command, { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] });
    this.exit = once(this.server, "exit");
    for await (const line of createInterface(this.server.stdout)) {
      const url = line.match(/http:[^"]*/)?.[0];
      if (url) return this.page.goto(url);
    }
    assert.fail("the server did not start");
  }

  async close() {
    this.server?.kill();
    await this.exit;
    fs.rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.errors, []);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    fs.writeFileSync(path.join(this.folder, name), text);
  }

  /** Waits until the person is asked something or the game is over, and says which shape the question has. */
  async question() {
    const prompt = this.page.locator('body[aria-busy="false"] #prompt[data-shape]:not([data-shape="watching"])');
    return prompt.getAttribute("data-shape");
  }

  /**
   * Clicks the first match, and waits for the next question.
   * @param {string} selector
   */
  async click(selector) {
    await this.page.locator(selector).first().click();
    // A pointer that rests where it clicked has to wait out the time of a double click.
    await this.page.mouse.move(0, 0);
    return this.question();
  }

  /** Waits until the latest question has been there long enough to be answered by any key or finger. */
  settled() {
    return this.page.waitForFunction(() => !globalThis.document.documentElement.hasAttribute("data-settling"));
  }

  /** @param {string} key */
  async key(key) {
    await this.settled();
    await this.page.keyboard.press(key);
    return this.question();
  }

  /** @param {string} selector */
  async tap(selector) {
    await this.settled();
    await this.page.locator(selector).first().tap();
    return this.question();
  }

  /** @param {string} label */
  press(label) {
    return this.click(`button:text-is("${label}"):visible`);
  }

  /** @param {string} selector */
  count(selector) {
    return this.page.locator(selector).count();
  }

  /** @param {string} selector */
  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** @param {"you" | "opponent"} who */
  async life(who) {
    return Number((await this.page.locator(`#${who} .life`).getAttribute("aria-label"))?.match(/-?\d+/)?.[0]);
  }
}
