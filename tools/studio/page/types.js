// What the server's replies hold.

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {Game[]} games
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {number} revision
 * @property {{id: number, revision: number} | null} edit The card last edited.
 * @property {number} errors
 * @property {number} warnings
 * @property {Diagnostic[]} diagnostics The first few, errors first.
 * @property {Built | null} built The last good build.
 *
 * @typedef {object} Built
 * @property {number} count
 * @property {[number, number]} size In card units.
 * @property {number} maxWidth
 * @property {number[]} sharpWidths The widths past `maxWidth` that the server draws.
 * @property {Field[]} fields
 *
 * @typedef {"number" | "boolean" | "enum" | "list" | "text" | "prose" | "art"} Kind
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {Kind} kind
 * @property {{name: string, label: string}[]} choices
 * @property {[number, number] | null} range The least and greatest that a card has.
 *
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {number | null} card
 * @property {string} rendered As a terminal shows it.
 *
 * @typedef {object} Entry A card of the gallery.
 * @property {number} id
 * @property {string} name
 * @property {string} stamp Changes when the card's picture does.
 * @property {number} art
 * @property {"error" | "warning" | null} mark
 *
 * @typedef {object} Card
 * @property {number} id
 * @property {string} name
 * @property {string} stamp
 * @property {number} art
 * @property {number} side
 * @property {number} sides
 * @property {string[]} artworks
 * @property {string | null} place
 * @property {{name: string, label: string, kind: Kind, text: string}[]} values
 * @property {{name: string, box: number[], size: number | null}[]} elements
 * @property {Diagnostic[]} diagnostics
 */

export {};
