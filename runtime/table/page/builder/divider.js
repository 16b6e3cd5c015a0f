// The line between two panes, which shares out their height.

import { html } from "../dom.js";

/** The least share of either pane, and what an arrow key changes it by, in percent. */
const [LEAST, STEP] = [20, 10];

/**
 * It sets `--upper`, from 0 to 100, on the element that holds both panes.
 * @param {HTMLElement} panes
 * @param {number} share The upper one's, at first.
 */
export function divider(panes, share) {
  const element = html("div", "divider");
  Object.assign(element, { role: "separator", tabIndex: 0, ariaLabel: "Height of the upper cards" });
  const set = (/** @type {number} */ wanted) => {
    share = Math.round(Math.max(LEAST, Math.min(100 - LEAST, wanted)));
    element.ariaValueNow = String(share);
    panes.style.setProperty("--upper", String(share));
  };
  element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
  element.addEventListener("pointermove", (event) => {
    const { top, height } = panes.getBoundingClientRect();
    if (element.hasPointerCapture(event.pointerId)) set((100 * (event.clientY - top)) / height);
  });
  element.addEventListener("keydown", ({ key }) => set(share + ({ ArrowUp: -STEP, ArrowDown: STEP }[key] ?? 0)));
  set(share);
  return element;
}
