// The people at the table: their names, and for the host their links.

import { request } from "./connection.js";
import { button, html } from "./dom.js";
import { closeDialog, confirm, showDialog, toast } from "./overlay.js";
import { currentState, openScreen } from "./screens.js";

/** @import { Person, State } from "./api.js" */

/** The server's limit, with the host. */
const MAX_PEOPLE = 9;

/**
 * @param {State} state
 * @param {Person} friend
 */
const linkOf = (state, friend) => `${state.public_url ?? location.origin + location.pathname}#${friend.token}`;

/**
 * @param {State} state
 * @param {Person} friend
 */
export async function copyLink(state, friend) {
  try {
    await navigator.clipboard.writeText(linkOf(state, friend));
    toast(`Copied the link for ${friend.name}.`);
  } catch {
    // A page that came by plain HTTP from another computer has no clipboard.
    const field = linkField(state, friend);
    showDialog(`Copy the link for ${friend.name}`, [html("div", "asking-text", [field])]);
    field.select();
  }
}

/**
 * @param {State} state
 * @param {Person} friend
 */
function linkField(state, friend) {
  const field = Object.assign(html("input", "link"), { readOnly: true, defaultValue: linkOf(state, friend) });
  field.ariaLabel = `The link for ${friend.name}`;
  field.onclick = ({ target }) => target instanceof HTMLInputElement && target.select();
  return field;
}

export function showFriends() {
  openScreen("lobby");
}

export function askName() {
  const state = currentState();
  const me = state?.people.find((it) => it.id === state.me);
  const field = Object.assign(html("input", ""), { value: me?.is_named ? me.name : "", maxLength: 24, required: true });
  field.ariaLabel = "Your name";
  const complaint = Object.assign(html("p", "complaint"), { role: "alert" });
  const form = html("form", "asking-text", [field, complaint, html("button", "primary", ["Use this name"])]);
  form.onsubmit = (event) => {
    event.preventDefault();
    request("name", field.value).then(closeDialog, (error) => (complaint.textContent = error.message));
  };
  showDialog("What should the others call you?", [form]);
  field.select();
}

/** @param {State} state */
export function friendsPanel(state) {
  const invite = button("", ["Invite another friend"], () => request("friends", "invite").catch(toast));
  const isLocal = !state.public_url && ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  const advice = isLocal
    ? "These links work on this computer only. For others, start the table with --listen or --url."
    : "Send each friend their own link. Whoever has it plays in their place.";
  return html("aside", "sheet people", [
    html("h2", "", ["At the table"]),
    html(
      "ul",
      "",
      state.people.map((person) => personRow(state, person)),
    ),
    state.is_host && html("p", "hint", [advice]),
    state.is_host && state.people.length < MAX_PEOPLE && invite,
  ]);
}

/**
 * @param {State} state
 * @param {Person} person
 */
function personRow(state, person) {
  const isMe = person.id === state.me;
  const manage = (/** @type {"renew" | "remove"} */ order, /** @type {string} */ verb, /** @type {string} */ text) =>
    button("quiet", [verb], async () => {
      if (await confirm(`${verb}: ${person.name}`, text, verb)) request("friends", { [order]: person.id }).catch(toast);
    });
  const row = html("li", person.is_connected ? "connected" : "", [
    html("b", "", [person.name]),
    html("small", "hint", [isMe ? "you" : person.is_connected ? "here" : "away"]),
    isMe && button(person.is_named ? "quiet" : "option", [person.is_named ? "Change name" : "Give a name"], askName),
    ...(person.token
      ? [
          manage("renew", "New link", "Their present link stops working. They keep their seat and their games."),
          manage("remove", "Remove", "Their link stops working, and they concede any game that they are in."),
          html("div", "", [linkField(state, person), button("", ["Copy"], () => copyLink(state, person))]),
        ]
      : []),
  ]);
  row.dataset.key = String(person.id);
  return row;
}
