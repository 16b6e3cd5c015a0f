// What has happened to an object or a player, in a few words each.

import { html } from "../dom.js";
import { withSymbols } from "../symbols.js";
import { title } from "./choosing.js";
import { capitalized, colored, playerName } from "./players.js";

/**
 * @import { Card, GameObject, Player, PlayerView } from "../api.js"
 * @import { Choosing } from "./choosing.js"
 *
 * @typedef {object} Note
 * @property {string} text
 * @property {string} [short] For a tile that has no room for the text. By default it is abbreviated.
 * @property {string} [kind] A class for its color or icon.
 * @property {Player} [seat] Whose color it has.
 * @property {GameObject} [object] What is read by pointing at it.
 */

/** The combat damage from one commander that loses the game (903.10a). */
const LETHAL_COMMANDER_DAMAGE = 21;
/** More revealed cards than this are only counted. */
const MOST_NAMED = 2;

/** @param {Note} note */
export function badge({ text, short, kind, seat }) {
  const element = colored(html("span", `badge ${kind ?? ""}`, [html("span", "", withSymbols(text))]), seat);
  element.dataset.short = short ?? abbreviated(text);
  return element;
}

/**
 * `Hst` for haste, `FS` for first strike, `W2` for ward {2}.
 * @param {string} text
 */
export function abbreviated(text) {
  const words = text.match(/[\p{L}\p{N}]+/gu)?.filter((word) => !["from", "of", "the"].includes(word)) ?? [];
  if (words.length < 2) return capitalized(text.replace(/\B[aeiou]/g, "").slice(0, 3));
  const initials = words.slice(0, 3).map((word) => (/^\d/.test(word) ? word : word.charAt(0).toUpperCase()));
  return initials.join("");
}

/**
 * The kind of counter that a card with no power and toughness shows in its corner.
 * @param {Card | null} card
 */
export function cornerCounter(card) {
  if (!card || card.size) return null;
  return card.types.includes("Battle") ? "defense" : card.types.includes("Planeswalker") ? "loyalty" : null;
}

/**
 * @param {GameObject} object
 * @returns {Note[]}
 */
function counterNotes({ counters, card }) {
  return counters
    .filter(([kind]) => kind !== cornerCounter(card))
    .map(([kind, count]) => {
      if (kind === "lore" && card?.type_line.includes("Saga")) return { text: `Chapter ${count}`, short: `Ch${count}` };
      const sign = { "+1/+1": "+", "-1/-1": "−" }[kind];
      const short = sign ? sign + count : `${count}${kind.slice(0, 2)}`;
      return { text: `${count} × ${kind}`, short, kind: "counter" };
    });
}

/**
 * What the present question says of an object or a player.
 * @param {number | null} id
 * @param {Choosing} choosing
 * @returns {Note[]}
 */
export function questionNotes(id, { prompt }) {
  const marks = prompt?.marks.filter((it) => it.object === id && it.note) ?? [];
  return marks.map(({ note }) => ({ text: note, kind: "asked" }));
}

/**
 * Whom a pile of creatures attacks, where that is not plain, and how many of them have been picked.
 * @param {GameObject[]} pile
 * @param {Choosing} choosing
 * @returns {Note[]}
 */
export function combatNotes(pile, choosing) {
  const isMember = (/** @type {number} */ id) => pile.some((it) => it.id === id);
  const attacks = choosing.attacks.filter(([attacker]) => isMember(attacker));
  const notes = [...Map.groupBy(attacks, ([, attacked]) => attacked)].flatMap(([attacked, { length }]) => {
    const [player, count] = [choosing.playerAt(attacked)?.player, length < pile.length ? `${length} ` : ""];
    const isPlain = player && choosing.view.players.length === 2;
    if (isPlain && !count) return [];
    const name = choosing.nameOf(attacked);
    const short = `${count}→${player ?? name.slice(0, 3)}`;
    return [{ text: `${count}→ ${name}`, short, seat: choosing.defenderOf(attacked) }];
  });
  const selected = choosing.declaration?.selected.filter(isMember).length ?? 0;
  const isPart = selected > 0 && pile.length > 1;
  return isPart ? [...notes, { text: `${selected} picked`, short: String(selected), kind: "asked" }] : notes;
}

/**
 * @param {GameObject} object
 * @param {Choosing} choosing
 * @returns {Note[]}
 */
export function objectNotes(object, choosing) {
  const { game, view } = choosing;
  const name = (/** @type {Player} */ player) => playerName(game, player);
  const { protector, castable_by, attached_to, paired_with, exiled_with, underside, owner } = object;
  const enchanted = choosing.playerAt(attached_to)?.player;
  const held = view.exile.filter((it) => it.exiled_with !== null && it.exiled_with === object.id);
  const notes = [
    ...questionNotes(object.id, choosing),
    object.damage > 0 && { text: `${object.damage} damage`, short: `−${object.damage}`, kind: "damage" },
    ...counterNotes(object),
    view.emblems.includes(object) && { text: "Emblem", kind: "plain" },
    view.phased_out.includes(object) && { text: "Phased out", short: "Out" },
    object.is_commander && { text: "Commander", short: "", kind: "crown" },
    underside && { text: underside.name },
    enchanted && { text: `On ${name(enchanted)}`, short: `On ${enchanted}`, seat: enchanted },
    ...object.goaded_by.map((it) => ({ text: `Goaded by ${name(it)}`, short: "Goad", seat: it })),
    protector && { text: `Protected by ${name(protector)}`, short: protector, seat: protector },
    ...object.locked_doors.map((door) => ({ text: `Locked: ${door}`, short: "Lock" })),
    object.is_prepared && { text: "Prepared" },
    castable_by && { text: capitalized(`${name(castable_by)} may play it`), seat: castable_by },
    ...object.merged_with.map((card) => ({ text: `With ${card}` })),
    paired_with !== null && { text: `Paired with ${choosing.nameOf(paired_with)}`, short: "Pair" },
    exiled_with !== null && { text: `Exiled with ${choosing.nameOf(exiled_with)}` },
    held.length > 0 && { text: `Exiled: ${held.map(title).join(", ")}`, short: `Ex${held.length}` },
    owner !== object.controller && { text: `Owned by ${name(owner)}`, short: owner, seat: owner },
    ...[...object.choices, ...object.standing].map((words) => ({ text: capitalized(words) })),
  ];
  return notes.flatMap((it) => (it ? [it] : []));
}

/**
 * All that is to be said of an object, with what a tile shows by its look alone.
 * @param {GameObject} object
 * @param {Choosing} choosing
 * @returns {Note[]}
 */
export function fullNotes(object, choosing) {
  const { id } = object;
  const named = (/** @type {string} */ verb, /** @type {number[]} */ ids) =>
    ids.length > 0 && `${verb} ${ids.map((it) => choosing.nameOf(it)).join(", ")}`;
  const attached = choosing.view.battlefield.filter((it) => it.attached_to === id);
  const states = [
    object.is_token && "Token",
    choosing.objects.has(object.attached_to) && `On ${choosing.nameOf(object.attached_to)}`,
    object.is_face_down && "Face down",
    object.is_tapped && "Tapped",
    object.is_summoning_sick && "Summoning sick",
    named(
      "Attacks",
      choosing.attacks.flatMap(([own, other]) => (own === id ? [other] : [])),
    ),
    named(
      "Blocks",
      choosing.blocks.flatMap(([own, other]) => (own === id ? [other] : [])),
    ),
    named(
      "Blocked by",
      choosing.blocks.flatMap(([other, own]) => (own === id ? [other] : [])),
    ),
    named("Targets", object.targets),
    named(
      "Attached:",
      attached.map((it) => it.id ?? 0),
    ),
  ];
  return [...objectNotes(object, choosing), ...states.flatMap((text) => (text ? [{ text, kind: "plain" }] : []))];
}

/**
 * What a player has apart from life, mana and their zones' sizes.
 * @param {PlayerView} player
 * @param {Choosing} choosing
 * @returns {Note[]}
 */
export function playerNotes(player, choosing) {
  const { game, view } = choosing;
  const isOwn = player.player === view.viewer;
  const about =
    (/** @type {string} */ prefix, suffix = "") =>
    (/** @type {GameObject} */ object) => ({
      text: prefix + title(object) + suffix,
      object,
      kind: "plain",
    });
  const firstWord = (/** @type {string} */ name) => name.replace(/^The /, "").split(/[ ,]/)[0];
  const commanders = player.commanders.flatMap(({ name, tax }) => {
    const isIt = (/** @type {GameObject} */ it) => [it.card, ...it.other_faces].some((face) => face?.name === name);
    // The viewer's own is held beside their hand.
    const object = view.command.find((it) => !isOwn && it.owner === player.player && isIt(it));
    const [text, short] = tax > 0 ? [`Tax ${tax} on ${name}`, `${firstWord(name)} +${tax}`] : [name, firstWord(name)];
    return tax > 0 || object ? [{ text, short, kind: "crown", object }] : [];
  });
  const wounds = view.players.flatMap((owner) =>
    owner.commanders.flatMap(({ name, damage }) => {
      const amount = damage.find(([victim]) => victim === player.player)?.[1];
      const share = `${amount}/${LETHAL_COMMANDER_DAMAGE}`;
      return amount
        ? [{ text: `${share} from ${name}`, short: `${share} ${firstWord(name)}`, seat: owner.player }]
        : [];
    }),
  );
  const revealed = isOwn ? [] : player.hand.filter((it) => it.card);
  const top = player.known_library.filter(([depth]) => depth === 0).map(([, card]) => card);
  const exiled = view.exile.filter((it) => it.card && (it.castable_by ?? it.owner) === player.player);
  const waiting = exiled.filter((it) => (it.castable_by ? !isOwn : it.counters.length + it.standing.length > 0));
  return [
    ...questionNotes(player.id, choosing),
    ...player.counters.map(([kind, count]) => ({
      text: `${count} ${kind}`,
      kind: kind === "poison" ? kind : "counter",
    })),
    ...wounds,
    ...(player.controlled_by ? [{ text: `Controlled by ${playerName(game, player.controlled_by)}` }] : []),
    ...player.designations.map((object) => ({ text: title(object), object, kind: "title" })),
    ...player.standing.map((words) => ({ text: capitalized(words) })),
    ...(player.venture
      ? [
          {
            text: `${title(player.venture[0])}: ${player.venture[1]}`,
            short: player.venture[1],
            object: player.venture[0],
          },
        ]
      : []),
    ...commanders,
    ...player.sideboard.filter((it) => game.companions.includes(it.id ?? 0)).map(about("Companion: ")),
    ...view.battlefield.filter((it) => it.attached_to === player.id).map(about("Enchanted by ")),
    ...top.map(about("On top: ")),
    ...waiting.map((it) => about(it.castable_by ? "May play: " : "Exiled: ", stateOf(it))(it)),
    ...(revealed.length > MOST_NAMED
      ? [{ text: `${revealed.length} in hand revealed`, kind: "plain" }]
      : revealed.map(about("In hand: "))),
    ...view.extra_turns.filter((it) => it === player.player).map(() => ({ text: "Extra turn" })),
  ];
}

/** @param {GameObject} object */
function stateOf({ counters, standing }) {
  return [...counters.map(([kind, count]) => `${count} × ${kind}`), ...standing].map((it) => `, ${it}`).join("");
}
