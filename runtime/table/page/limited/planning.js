// The host's choices for a new draft or sealed event.

import { counted } from "../builder/statistics.js";
import { request } from "../connection.js";
import { fill, html } from "../dom.js";
import { closeDialog, showDialog, toast } from "../overlay.js";
import { currentState, openScreen } from "../screens.js";

/**
 * @import { State } from "../api.js"
 * @import { Child } from "../dom.js"
 * @typedef {{name: string, cards: number, unfinished: number, problem: string | null}} Offer
 */

const [MAX_SEATS, USUAL_ROUNDS] = [8, 3];

/** @type {(least: number, most: number) => number[]} */
const range = (least, most) => Array.from({ length: most - least + 1 }, (_, index) => least + index);

/**
 * @param {HTMLSelectElement} list
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} chosen
 */
function offerIn(list, options, chosen) {
  fill(
    list,
    options.map(([value, text]) => new Option(text, String(value))),
  );
  list.value = String(chosen);
  return list;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
function row(label, control) {
  control.ariaLabel = label;
  return html("div", "choice", [html("span", "", [label]), control]);
}

export async function planEvent() {
  /** @type {Offer | undefined} */
  const offer = await request("limited/offer").catch(toast);
  const state = currentState();
  if (offer && state) showDialog("Draft or sealed", [form(state, offer)]);
}

/**
 * @param {State} state
 * @param {Offer} offer
 */
function form({ people, me, lobby, is_among_friends }, offer) {
  const list = (/** @type {[string | number, string][]} */ options, chosen = options[0]?.[0] ?? "") =>
    offerIn(html("select", ""), options, chosen);
  const format = list([
    ["draft", "Draft: three packs, passed round"],
    ["sealed", "Sealed: six packs each"],
  ]);
  const source = list([
    ["set", offer.name],
    ["cube", "A cube, from a list"],
  ]);
  const cube = Object.assign(html("textarea", ""), { rows: 4, placeholder: "A card on each line", spellcheck: false });
  const [seats, rounds] = [list([[MAX_SEATS, ""]]), list([[USUAL_ROUNDS, ""]])];
  const bestOf = list([
    [3, "Best of three"],
    [1, "One game"],
  ]);
  const bot = list(
    lobby.bots.map((name) => [name, name.replace(/^./, (it) => it.toUpperCase())]),
    "greedy",
  );
  const boxes = people.map(({ id, name, is_connected }, index) => {
    const box = Object.assign(html("input", ""), { type: "checkbox", checked: index < MAX_SEATS });
    const note = !is_connected && html("small", "hint", ["(away)"]);
    return { id, box, label: html("label", "", [box, id === me ? `${name} (you)` : name, note]) };
  });
  const seated = () => boxes.filter(({ box }) => box.checked).map(({ id }) => id);
  const [cubeRow, about] = [row("The cube's list", cube), html("p", "")];
  const complaint = Object.assign(html("p", "fault"), { role: "alert" });
  const submit = html("button", "primary", ["Open the packs"]);

  const keepUp = () => {
    const [count, isCube] = [Math.min(seated().length, MAX_SEATS), source.value === "cube"];
    const size = Math.max(Number(seats.value), count);
    const who = (/** @type {number} */ all) => (all > count ? `${all}, with ${counted(all - count, "bot")}` : `${all}`);
    offerIn(
      seats,
      range(Math.max(count, 2), MAX_SEATS).map((all) => [all, who(all)]),
      size,
    );
    // Nobody meets an opponent twice.
    const most = size - 1 + (size % 2);
    offerIn(
      rounds,
      range(1, most).map((it) => [it, String(it)]),
      Math.min(Number(rounds.value), most),
    );
    const left = offer.unfinished > 0 ? `, and ${offer.unfinished} unfinished left out` : "";
    about.textContent = offer.problem ?? `${counted(offer.cards, "card")}${left}.`;
    about.className = offer.problem ? "fault" : "hint";
    [cubeRow.hidden, about.hidden] = [!isCube, isCube];
    submit.disabled = count === 0 || (!isCube && offer.problem !== null);
  };
  const group = Object.assign(
    html(
      "div",
      "people",
      boxes.map(({ label }) => label),
    ),
    { role: "group" },
  );
  const element = html("form", "planning", [
    row("Format", format),
    row("Cards", source),
    cubeRow,
    about,
    is_among_friends && row("People", group),
    row("Seats", seats),
    row("Rounds", rounds),
    row("Matches", bestOf),
    row("Bots", bot),
    complaint,
    submit,
  ]);
  element.addEventListener("change", keepUp);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    const numbers = { seats: Number(seats.value), rounds: Number(rounds.value), best_of: Number(bestOf.value) };
    const plan = { format: format.value, bot: bot.value, ...numbers };
    submit.disabled = true;
    try {
      /** @type {string[]} */
      const notes = await request("limited/start", {
        plan,
        people: seated(),
        cube: cubeRow.hidden ? null : cube.value,
      });
      closeDialog();
      openScreen("limited");
      if (notes.length > 0) toast(notes.join(" "));
    } catch (error) {
      complaint.textContent = error instanceof Error ? error.message : String(error);
    }
    keepUp();
  });
  keepUp();
  return element;
}
