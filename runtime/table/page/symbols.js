// Mana symbols among the page's own words. The server draws them, as it does those on cards.

import { html } from "./dom.js";

const SYMBOL = /(\{(?:\d+|[WUBRGCSETQXYZ]|[WUBRGC2](?:\/[WUBRGP]){1,2})\})/;

/** @param {string} code What is between the braces: `2`, `G`, `G/W` or `B/P`. */
export function symbol(code) {
  const element = html("span", "symbol");
  element.style.backgroundImage = `url(picture/symbol/${encodeURIComponent(code)})`;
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
