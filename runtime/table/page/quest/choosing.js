// The choice of a quest to go on with, or of a new one.

import { button, html } from "../dom.js";
import { toast } from "../overlay.js";
import { ask, credits, keyed, notice, offer, tally } from "./quest.js";

/**
 * @import { Standing } from "./quest.js"
 * @typedef {{file: string, standing?: Standing, fault?: string}} Saved
 * @typedef {{quests: Saved[], set: string, fault: string | null}} List
 */

/**
 * @param {List} list
 * @param {string | null} fault Why the last one was closed.
 */
export function choosing({ quests, set, fault: lack }, fault) {
  const begin = offer(
    quests.some((it) => it.standing) ? "" : "primary",
    ["Begin a quest"],
    !lack && (() => ask("begin").catch(toast)),
  );
  const pitch =
    "Open six boosters and build a deck. Beat ever stronger opponents, and spend what you win on more cards.";
  const first = quests.find((it) => it.standing);
  return html("div", "choosing", [
    fault && notice("trouble", [fault]),
    quests.length > 0 && html("h3", "", ["Your quests"]),
    ...quests.map((it) => saved(it, it === first)),
    html("h3", "", ["A new quest"]),
    html("div", "saved", [
      html("div", "", [html("h4", "", [set]), html("p", lack ? "fault" : "hint", [lack ?? pitch])]),
      begin,
    ]),
  ]);
}

/**
 * @param {Saved} saved
 * @param {boolean} isLatest
 */
function saved({ file, standing, fault }, isLatest) {
  if (!standing)
    return keyed(file, html("div", "saved", [html("div", "", [html("h4", "", [file]), html("p", "fault", [fault])])]));
  const facts = [standing.rank.name, tally(standing), standing.opponent && `playing ${standing.opponent}`, file];
  const open = button(isLatest ? "primary" : "", ["Continue"], () => ask({ open: file }).catch(toast));
  open.ariaDescription = file;
  const words = [html("h4", "", [standing.set]), html("p", "hint", [facts.filter(Boolean).join(" · ")])];
  return keyed(file, html("div", "saved", [html("div", "", words), credits(standing.credits), open]));
}
