// The line that says what is wrong with a deck.

import { button, html } from "../dom.js";
import { showMenu } from "../overlay.js";

/**
 * It has the first fault, and shows them all when it is pressed.
 * @param {import("./builder.js").Review} review
 * @param {HTMLElement} place
 */
export function faultLine({ errors, warnings }, place) {
  const [first, ...others] = [...errors, ...warnings];
  if (!first) return html("span", "legal", ["The deck is legal."]);
  const showAll = () => {
    const lines = [first, ...others].map(({ message }) => html("li", "", [message]));
    const leave = errors.length === 0 && html("p", "hint", ["It can be played here all the same."]);
    showMenu(place, [], [html("div", "", [html("ul", "fault-list", lines), leave])]);
  };
  const words = [html("span", "", [first.message]), others.length > 0 && html("b", "", [`and ${others.length} more`])];
  return button(errors.length > 0 ? "fault" : "doubt", words, showAll);
}
