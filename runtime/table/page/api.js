// What the server sends and takes. The types mirror those of src/server, src/session and the engine's view.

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
 * @property {{name: string, deck: string, bot: string | null}[]} seats
 * @property {Player | null} waiting_for
 * @property {boolean} can_undo
 * @property {boolean} can_watch
 * @property {boolean} is_announcing
 *
 * @typedef {{own_stops: string[], opponent_stops: string[], stop_for_everyone: boolean, full_control: boolean, choose_payments: boolean, pass_unless_able: boolean}} Preferences
 * @typedef {Record<number, {tile: string, sides: string[]}>} Pictures The keys of each object's pictures, by its id.
 * @typedef {{answer: number} | {declare: Pair[]} | "end_turn" | "skip" | "watch" | "undo" | "concede"} Action
 *
 * @typedef {object} Deck
 * @property {string} key
 * @property {"file" | "random" | "bundled" | "pasted"} source
 * @property {string} name
 * @property {string} description
 * @property {string} colors
 * @property {string} size
 * @property {string | null} problem
 * @property {string[]} warnings
 *
 * @typedef {{person: number} | {bot: string}} Occupant
 * @typedef {{occupant: Occupant, deck_name: string, deck: Deck | null, pasted: string | null}} PlannedSeat
 *
 * @typedef {object} Lobby
 * @property {"ordinary" | "commander"} rules
 * @property {Player | null} first
 * @property {PlannedSeat[]} seats
 * @property {Deck[]} decks
 * @property {string[]} bots
 * @property {string[]} errors
 * @property {{id: number, is_over: boolean, is_seated: boolean} | null} game
 *
 * @typedef {{rules: Lobby["rules"]} | {first: Player | null} | "add_seat" | {remove_seat: Player} | {invite: Player}
 *   | {seat: [Player, Occupant]} | {deck: [Player, key: string]} | {paste: [Player, text: string]}} Edit
 *
 * @typedef {object} UndoRequest
 * @property {number} id
 * @property {Player} by
 * @property {Player[]} pending
 * @property {Player | null} refused_by
 * @property {boolean} is_own
 * @property {boolean} is_asked
 * @property {string[]} lines
 * @property {number} line_count
 *
 * @typedef {object} Table
 * @property {"lobby" | "limited" | "quest"} origin
 * @property {{game: number, seat: Player, moves: number, questions: number}} occasion What an action is meant for.
 * @property {string} revision
 * @property {Preferences} preferences
 * @property {Snapshot} game
 * @property {Pictures} pictures
 * @property {Player[]} away
 * @property {boolean} has_company
 * @property {boolean} has_failed
 * @property {UndoRequest | null} undo
 *
 * @typedef {{id: number, name: string, is_named: boolean, is_connected: boolean, token: string | null}} Person
 *
 * @typedef {object} State
 * @property {number} me
 * @property {boolean} is_host
 * @property {boolean} is_among_friends
 * @property {Person[]} people
 * @property {string | null} public_url
 * @property {string | null} warning
 * @property {Lobby} lobby
 * @property {Table | null} table
 * @property {string} cards_version
 * @property {import("./limited/event.js").LimitedEvent | null} limited
 * @property {import("./quest/quest.js").QuestState | null} quest Only the host has one.
 *
 * @typedef {{run: string, serial: number, state: State}} Update
 */

export {};
