// What the server's replies hold.

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {string} folder The project's.
 * @property {boolean} isReadOnly
 * @property {boolean} [followsSheet]
 * @property {string[]} unbuilt The games that are being built for the first time.
 * @property {{name: string, title: string, summary: string}[]} offers For a folder with no game.
 * @property {Game[]} games
 *
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {number} revision
 * @property {number} rebuilt The revision of its last rebuild.
 * @property {string | null} undo What would be undone, in words.
 * @property {string | null} redo
 * @property {{id: number, revision: number} | null} edit The card last edited.
 * @property {number} errors
 * @property {number} warnings
 * @property {Diagnostic[]} diagnostics The first few, errors first.
 * @property {Built | null} built The last good build.
 *
 * @typedef {object} Built
 * @property {number} count
 * @property {[number, number]} size That of the default card style, in card units.
 * @property {number} maxWidth
 * @property {number[]} sharpWidths The widths past `maxWidth` that the server draws.
 * @property {string[]} styles The default first.
 * @property {string[]} finishes
 * @property {Field[]} fields
 * @property {{tag: string, fields: Field[] | null}[]} languages The source's first, with no fields.
 * @property {string} [lang] The translation that the page has chosen.
 *
 * @typedef {{label: string, count: number, query: string | null}} Bar
 *
 * @typedef {object} Tally The cards that match, counted by one field.
 * @property {string} field
 * @property {string} label
 * @property {Bar[]} curve
 * @property {Bar[]} values
 * @property {number} omitted How many rarer values have no bar.
 * @property {Bar} missing
 * @property {number | null} mean
 * @property {number | null} median
 *
 * @typedef {object} Deck
 * @property {string} text As it is saved.
 * @property {string} name
 * @property {string} stem Its name, fit for a file.
 * @property {string | null} format Null if the game has no such format.
 * @property {{name: string, label: string}[]} formats
 * @property {Zone[]} zones
 * @property {number} pile The zone that the curves count and a hand is drawn from.
 * @property {{message: string, cards: number[]}[]} broken
 * @property {Tally[]} curves
 * @property {string[]} lists The forms that it can be copied in.
 * @property {string[]} exports
 *
 * @typedef {{name: string, label: string, min: number, max: number | null, lines: Line[]}} Zone
 *
 * @typedef {object} Line Copies of one card in one zone.
 * @property {string} zone
 * @property {number} count
 * @property {number | null} id
 * @property {string} name
 * @property {number} art
 * @property {string | null} stamp Null if the game has no such card.
 * @property {string[]} homes The zones that may hold it.
 *
 * @typedef {"number" | "boolean" | "enum" | "list" | "text" | "prose" | "art"} Kind
 *
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {Kind} kind
 * @property {{name: string, label: string}[]} choices
 * @property {[number, number] | null} range The least and greatest that a card has.
 * @property {number} step What a plus button adds.
 * @property {string} operator What a filter puts between its name and a choice.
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
 * @property {boolean} back Whether it lies face down.
 * @property {boolean} hasBack Whether there is a card back to see.
 * @property {string | null} finish Its own, as it is modified.
 * @property {{text: string, error: string | null}[]} chain One with an error is not applied.
 * @property {string} missing The characters that the fonts lack.
 * @property {string[]} artworks
 * @property {string | null} place
 * @property {Row[]} values
 * @property {[number, number]} size In card units.
 * @property {{name: string, box: number[], size: number | null}[]} elements
 * @property {Diagnostic[]} diagnostics
 *
 * @typedef {object} Row One field of one face.
 * @property {string} name
 * @property {string} label
 * @property {Kind} kind
 * @property {number} face
 * @property {Run[]} value Empty if a modification has taken it away.
 * @property {Run[] | null} printed Null if it is the same.
 * @property {-1 | 0 | 1} trend Whether a number is below or above the printed one.
 * @property {boolean} adds Whether it is a number that can be added to.
 *
 * @typedef {{text: string, italic?: boolean, bold?: boolean, symbol?: boolean}} Run
 *
 * @typedef {object} Look How a picture is drawn.
 * @property {string} [lang]
 * @property {string} [style]
 * @property {string} [finish]
 * @property {number} [tilt] In hundredths.
 * @property {boolean} [back]
 * @property {boolean} [bounds]
 * @property {number} [preview] Draws the card with changes that are not saved.
 * @property {string[]} [set] Modifications.
 * @property {number} [revision] Renews a modified picture, which the card's stamp does not cover.
 */

export {};
