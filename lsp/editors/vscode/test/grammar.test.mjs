// Runs the TextMate grammars in the engine that VS Code uses.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import { URL } from "node:url";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(await readFile(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));

/**
 * The innermost scope of each colored part of a line.
 * @param {string} name The grammar's file, without its ending.
 * @param {string} line
 * @returns {Promise<Record<string, string>>}
 */
async function scopes(name, line) {
  const raw = JSON.parse(await readFile(new URL(`../syntaxes/${name}.tmLanguage.json`, import.meta.url), "utf8"));
  const registry = new textmate.Registry({ onigLib: Promise.resolve(oniguruma), loadGrammar: async () => raw });
  const grammar = await registry.loadGrammar(raw.scopeName);
  const colored = grammar.tokenizeLine(line, textmate.INITIAL).tokens.filter((token) => token.scopes.length > 1);
  return Object.fromEntries(
    colored.map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)]),
  );
}

for (const [grammar, line, part, scope] of [
  ["card", "# Resolve: nothing", "# Resolve: nothing", "comment.line"],
  ["card", "1 G/W B", "1 G/W B", "constant.other.mana"],
  ["card", "Legendary Creature Elf", "Legendary Creature Elf", "support.type"],
  ["card", "*/1+*", "*/1+*", "constant.numeric.size"],
  ["card", "  Triggered Ability", "Triggered Ability", "keyword.other.block"],
  ["card", "- Target: creature as prey", "Target", "entity.other.attribute-name"],
  ["card", "- Target: creature as prey", "prey", "variable.other"],
  ["card", "Resolve: this gets +2/-1 if you do", "+2/-1", "constant.numeric"],
  ["card", "  draw a card if you do", "if", "keyword.control"],
  ["card", "Text: Draw 2 cards if you do.", "Draw 2 cards if you do.", "string.unquoted"],
  ["card", "Flavor: If you hear it, run.", "If you hear it, run.", "string.unquoted"],
  ["card", "Define Keyword: smolder (N: number)", "smolder", "entity.name.function"],
  ["card", "Define Keyword: smolder (N: number)", "N", "variable.parameter"],
  ["scenario", "Scenario: A wins", "A wins", "entity.name.function"],
  ["scenario", "A casts: Spark -> B", "casts", "keyword.control"],
  ["scenario", "A casts: Spark -> B", "B", "variable.language.player"],
]) {
  test(`${part} in "${line}" is ${scope}`, async () => {
    const found = await scopes(grammar, line);
    assert.ok(found[part]?.startsWith(scope), JSON.stringify(found));
  });
}
