// Mana symbols, drawn from their letters.

import { html, svg } from "./dom.js";

/** @type {Record<string, string>} Outlines on a 24 by 24 grid. */
const GLYPHS = {
  W: "M12 8a4 4 0 1 0 .01 0zM12 2l1.6 4.5h-3.2zM12 22l-1.6-4.5h3.2zM2 12l4.5-1.6v3.2zM22 12l-4.5 1.6v-3.2zM5 5l4.2 2-2.2 2.2zM19 19l-4.2-2 2.2-2.2zM19 5l-2 4.2-2.2-2.2zM5 19l2-4.2 2.2 2.2z",
  U: "M12 3c1.5 4 6 7.5 6 12a6 6 0 0 1-12 0c0-4.5 4.5-8 6-12z",
  B: "M12 4c4.5 0 7.5 2.8 7.5 6.5 0 2.5-1.3 4-3.5 4.8V20h-2v-2.5h-1V20h-2v-2.5h-1V20H8v-4.7c-2.2-.8-3.5-2.3-3.5-4.8C4.5 6.8 7.5 4 12 4zM8.8 9a2 2 0 1 0 .01 0zM15.2 9a2 2 0 1 0 .01 0z",
  R: "M12 2.5c.5 4 6.5 6.5 6.5 12a6.5 6.5 0 0 1-13 0c0-2.5 1-4.2 2.5-5.8.2 1.6.7 2.5 1.6 3C9.3 8 10 5 12 2.5zM12.2 13c-1.5 1.5-2.6 2.6-2.6 4a2.5 2.5 0 0 0 5 0c0-1.6-1.4-2.4-2.4-4z",
  G: "M12 2.5l4.5 6h-2l4 5h-2.3l3.3 4.5h-6v3.5h-3V18h-6l3.3-4.5H5.5l4-5h-2z",
  C: "M12 3l7.5 9-7.5 9-7.5-9zM12 7.5L8.3 12l3.7 4.5 3.7-4.5z",
  S: "M11 3h2v7.3l6.3-3.7 1 1.8L14 12l6.3 3.6-1 1.8-6.3-3.7V21h-2v-7.3l-6.3 3.7-1-1.8L10 12 3.7 8.4l1-1.8 6.3 3.7z",
  P: "M11 3h2v18h-2zM12 6.5a5.5 5.5 0 1 0 .01 0zM12 8.5a3.5 3.5 0 1 1-.01 0z",
  T: "M5.5 17.5C4 11 8 6.5 14 7V3.5l6.5 6-6.5 6v-3.7c-3.5-.5-5.5 1.7-4.5 5.7z",
  Q: "M18.5 6.5C20 13 16 17.5 10 17v3.5l-6.5-6 6.5-6v3.7c3.5.5 5.5-1.7 4.5-5.7z",
};

const SYMBOL = /(\{(?:\d+|[WUBRGCSTQXYZ]|[WUBRGC2](?:\/[WUBRGP]){1,2})\})/;

/** @param {string} letter */
function glyph(letter) {
  const outline = GLYPHS[letter];
  if (!outline) return html("b", "", [letter]);
  return svg("svg", { viewBox: "0 0 24 24" }, [svg("path", { d: outline, "fill-rule": "evenodd" })]);
}

/** @param {string} code What is between the braces: `2`, `G`, `G/W` or `B/P`. */
export function symbol(code) {
  const letters = code.split("/");
  const colors = letters.filter((letter) => letter !== "P");
  const shown = letters.includes("P") ? ["P"] : letters;
  const element = html("span", shown.length > 1 ? "symbol hybrid" : "symbol", shown.map(glyph));
  const paint = (/** @type {string} */ letter = "") => `var(--mana-${letter}, var(--mana-C))`;
  element.style.background = `linear-gradient(135deg, ${paint(colors[0])} 50%, ${paint(colors.at(-1))} 50%)`;
  element.role = "img";
  element.ariaLabel = `{${code}}`;
  return element;
}

/**
 * Text with its symbols drawn.
 * @param {string} text
 */
export function withSymbols(text) {
  return text.split(SYMBOL).map((piece, index) => (index % 2 ? symbol(piece.slice(1, -1)) : piece));
}
