// A served table for tests that have several people, or a restart.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { BINARY } from "./table.js";

/** A server that can be killed, and started again on the same table. */
export class Server {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardwright-"));

  /**
   * @param {import("node:test").TestContext} context
   * @param {Record<string, string>} files
   */
  constructor(context, files) {
    for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(this.folder, name), text);
    context.after(() => this.kill().then(() => fs.rmSync(this.folder, { recursive: true })));
  }

  /**
   * Gives the addresses that it prints.
   * @param {string[]} options
   */
  async start(...options) {
    this.process = spawn(BINARY, ["serve", "--cards", ".", "--format", "json", ...options], { cwd: this.folder });
    this.exit = once(this.process, "exit");
    let printed = "";
    for await (const line of createInterface(this.process.stdout)) {
      printed += line;
      if (line === "}") return JSON.parse(printed);
    }
    assert.fail("the server did not start");
  }

  async kill() {
    this.process?.kill("SIGKILL");
    await this.exit;
  }
}
