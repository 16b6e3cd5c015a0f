// The turn's steps, and the stops that are set in them.

import { button, html, part, patch } from "../dom.js";
import { showDialog, showMenu } from "../overlay.js";
import { withSymbols } from "../symbols.js";
import { capitalized, colored, whose } from "./players.js";

/** @import { Preferences, Snapshot, View } from "../api.js" */

/** @type {[step: string, label: string][]} The steps in which players get priority. */
const STEPS = [
  ["Upkeep", "Upkeep"],
  ["Draw", "Draw"],
  ["FirstMain", "Main"],
  ["BeginningOfCombat", "Combat"],
  ["DeclareAttackers", "Attack"],
  ["DeclareBlockers", "Block"],
  ["FirstStrikeDamage", "First strike"],
  ["CombatDamage", "Damage"],
  ["EndOfCombat", "After"],
  ["SecondMain", "Main 2"],
  ["End", "End"],
];

/**
 * @param {Snapshot} game
 * @param {Preferences} preferences
 * @param {(preferences: Preferences) => void} prefer
 */
export function drawSteps(game, preferences, prefer) {
  const { view } = game;
  const steps = STEPS.map(([step, label]) => {
    const stop = (/** @type {"own_stops" | "opponent_stops"} */ side, /** @type {string} */ turn) => {
      const isOn = preferences[side].includes(step);
      const toggled = isOn ? preferences[side].filter((it) => it !== step) : [...preferences[side], step];
      return { label: `Stop here in ${turn}`, isOn, run: () => prefer({ ...preferences, [side]: toggled }) };
    };
    const stops = [stop("opponent_stops", "an opponent's turn"), stop("own_stops", "your turn")];
    const [theirs, own] = stops.map(({ isOn }) => html("i", isOn ? "stop on" : "stop"));
    const element = button("step", [theirs, html("span", "", [label]), own], () =>
      showMenu(/** @type {HTMLElement} */ (part("steps").querySelector(`[data-key="${step}"]`)), stops),
    );
    element.dataset.key = step;
    element.ariaDescription = stops.flatMap((it) => (it.isOn ? [it.label] : [])).join(". ");
    if (step === view.step) element.ariaCurrent = "step";
    return Object.assign(element, { tabIndex: -1, ariaHasPopup: "menu" });
  });
  const turn = html("div", "turn", [
    html("b", "", [capitalized(`${whose(game, view.active)} turn`)]),
    html("span", "", [[`Turn ${view.turn}`, view.time_of_day].filter(Boolean).join(" · ")]),
  ]);
  colored(part("steps"), view.active).style.visibility = view.turn > 0 ? "" : "hidden";
  patch(part("steps"), [turn, ...steps, view.effects.length > 0 && effectsButton(view)]);
}

/** @param {View} view */
function effectsButton({ effects }) {
  const lines = () => effects.map((it) => html("p", "", [html("b", "", [it.source]), " ", ...withSymbols(it.text)]));
  const label = `${effects.length} ${effects.length === 1 ? "effect" : "effects"}`;
  const element = button("effects", [label], () => showDialog("Effects in force", [html("div", "gloss", lines())]));
  return Object.assign(element, { tabIndex: -1 });
}
