// The server's interface. The types mirror those of src/session and of the engine's view.

/**
 * @typedef {"A" | "B" | "C" | "D" | "E" | "F" | "G" | "H"} Player
 * @typedef {[creature: number, counterpart: number]} Pair
 * @typedef {[kind: string, count: number][]} Counts
 *
 * @typedef {object} Card
 * @property {string} name
 * @property {string} cost
 * @property {string[]} colors
 * @property {string[]} types
 * @property {string} type_line
 * @property {string[]} keywords
 * @property {{name: string, reminder: string}[]} keyword_abilities
 * @property {string} text
 * @property {[number, number] | null} size
 * @property {string | null} printed_size
 * @property {number | null} loyalty
 * @property {number | null} defense
 *
 * @typedef {object} GameObject
 * @property {number | null} id
 * @property {Card | null} card
 * @property {Card | null} underside
 * @property {Card[]} other_faces
 * @property {Player} owner
 * @property {Player} controller
 * @property {boolean} is_token
 * @property {boolean} is_commander
 * @property {Player[]} goaded_by
 * @property {Player | null} protector
 * @property {string[]} locked_doors
 * @property {boolean} is_prepared
 * @property {Player | null} castable_by
 * @property {string[]} merged_with
 * @property {boolean} is_tapped
 * @property {boolean} is_face_down
 * @property {boolean} is_summoning_sick
 * @property {number} damage
 * @property {Counts} counters
 * @property {number | null} attached_to
 * @property {string[]} choices
 * @property {string[]} standing
 * @property {number | null} source
 * @property {number[]} targets
 * @property {number | null} x
 * @property {number | null} number
 * @property {string | null} layout
 * @property {number | null} paired_with
 * @property {number | null} exiled_with
 *
 * @typedef {{name: string, tax: number, damage: [victim: Player, amount: number][]}} Commander
 *
 * @typedef {object} PlayerView
 * @property {Player} player
 * @property {number} id
 * @property {number} life
 * @property {Counts} counters
 * @property {Counts} mana
 * @property {number} library_size
 * @property {[depth: number | null, card: GameObject][]} known_library
 * @property {GameObject[]} hand
 * @property {GameObject[]} graveyard
 * @property {GameObject[]} sideboard
 * @property {Commander[]} commanders
 * @property {GameObject[]} designations
 * @property {string[]} standing
 * @property {[dungeon: GameObject, room: string] | null} venture
 * @property {Player | null} controlled_by
 * @property {boolean} has_lost
 *
 * @typedef {object} View
 * @property {Player} viewer
 * @property {number} turn
 * @property {string} step
 * @property {Player} active
 * @property {"Day" | "Night" | null} time_of_day
 * @property {PlayerView[]} players
 * @property {GameObject[]} battlefield
 * @property {GameObject[]} stack
 * @property {GameObject[]} exile
 * @property {GameObject[]} command
 * @property {GameObject[]} emblems
 * @property {GameObject[]} phased_out
 * @property {Pair[]} attacks
 * @property {Pair[]} blocks
 * @property {Player[]} extra_turns
 * @property {{source: string, text: string}[]} effects
 *
 * @typedef {object} Offer
 * @property {string} label
 * @property {number | null} object
 * @property {number[]} about
 * @property {boolean} is_plain
 * @property {boolean} is_mana_ability
 * @property {boolean} is_default
 *
 * @typedef {object} Prompt
 * @property {"priority" | "mulligan" | "attack" | "block" | "number" | "choice"} shape
 * @property {string} text
 * @property {Player} acting_for
 * @property {number | null} source
 * @property {Offer[]} offers
 * @property {number[]} picked
 * @property {{object: number, note: string, is_subject: boolean}[]} marks
 * @property {GameObject[]} cards
 * @property {[creature: number, counterparts: number[]][]} fighters
 * @property {Pair[]} required
 * @property {[card: number, reason: string][]} refusals
 *
 * @typedef {object} Snapshot
 * @property {View} view
 * @property {number[]} companions
 * @property {Prompt | null} prompt
 * @property {string | null} result
 * @property {string | null} notice
 * @property {{text: string, is_heading: boolean}[]} log
 * @property {[string, string]} decks
 * @property {string} bot
 * @property {boolean} can_undo
 * @property {boolean} can_watch
 * @property {Player | null} [waiting_for]
 * @property {boolean} is_announcing
 *
 * @typedef {{own_stops: string[], opponent_stops: string[], stop_for_everyone: boolean, full_control: boolean, choose_payments: boolean}} Preferences
 * @typedef {Record<number, {tile: string, sides: string[]}>} Pictures The keys of each object's pictures, by its id.
 * @typedef {{revision: number, preferences: Preferences, game: Snapshot | null, pictures: Pictures}} Table
 * @typedef {{answer: number} | {declare: Pair[]} | "end_turn" | "skip" | "watch" | "undo" | "concede" | "continue"} Action
 *
 * @typedef {object} Deck
 * @property {string} key
 * @property {string} name
 * @property {string} description
 * @property {string} colors
 * @property {string} size
 * @property {string | null} problem
 * @property {string[]} warnings
 *
 * @typedef {{decks: [string, string], bot: string, first: Player | null}} Order
 * @typedef {{decks: Deck[], bots: string[], proposal: Order, errors: string[]}} Lobby
 */

/**
 * Throws an error whose message is for the person.
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<T>}
 */
async function request(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body === undefined ? {} : post).catch(() => {
    throw new Error("The table does not answer. Is cardwright serve still running?");
  });
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

export const api = {
  /** @type {() => Promise<Lobby>} */
  lobby: () => request("lobby"),
  /** @type {() => Promise<Table>} */
  table: () => request("table"),
  /** @type {(order: Order) => Promise<Table>} */
  start: (order) => request("new", order),
  /** @type {(revision: number, action: Action) => Promise<Table>} */
  act: (revision, action) => request("act", { revision, action }),
  /** @type {(preferences: Preferences) => Promise<Table>} */
  prefer: (preferences) => request("prefer", preferences),
  /** @type {(what: "replay" | "position") => Promise<{path: string}>} */
  save: (what) => request("save", what),
};
