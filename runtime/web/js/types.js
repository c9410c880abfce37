// The shapes that the package takes and gives. This file has no code.

/**
 * A blob: its address, its bytes, or in Node its path.
 * @typedef {string | URL | ArrayBuffer | ArrayBufferView} BlobInput
 */

/**
 * @typedef {object} OpenOptions
 * @property {BlobInput[]} [patches] Patches from `build --since`, the oldest first.
 * @property {string} [language] One of the game's languages. The default is the cards' own.
 * @property {number} [cacheBytes] The most that it keeps to draw faster. The default is 256 MiB.
 * @property {typeof fetch} [fetch] Stands in for `fetch`, as to add credentials.
 */

/**
 * @typedef {object} CardOptions
 * @property {string[]} [modifications] Changes in play, in order, such as `atk+=500`.
 * @property {number} [side] Which side of a card that has two, from 0.
 * @property {number} [art] Which artwork, from 0.
 * @property {boolean} [back] Shows the card face down.
 * @property {number} [bleed] Adds this many pixels of bleed on every side, with square corners.
 * @property {string} [style] A card style, in place of the card's own.
 * @property {string} [finish] A finish, or `none`, in place of the card's own.
 * @property {number} [tilt] Moves the finish's light, which comes round at each whole number.
 */

/**
 * @typedef {object} TextOptions
 * @property {number} [width] The most pixels that a line may take.
 * @property {[number, number, number, number]} [color] Red, green, blue and alpha, up to 255.
 * @property {string} [like] The text element whose fonts and style it takes.
 */

/**
 * RGBA with straight alpha, as `new ImageData(data, width, height)` takes it.
 * @typedef {{ data: Uint8ClampedArray<ArrayBuffer>, width: number, height: number }} Picture
 */

/** @typedef {{ name: string, label: string }} Labelled */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} kind Its type, as `game.yaml` spells it. A reference is an `integer`.
 * @property {number | null} min
 * @property {number | null} max
 * @property {Labelled[]} variants An enum's values, or the items that a list may hold.
 */

/** @typedef {Labelled & { parameters: string[], reminder: string }} Keyword */
/** @typedef {Labelled & { min: number, max: number | null }} Zone */
/** @typedef {Labelled & { zones: Zone[] }} DeckFormat */
/** @typedef {{ name: string, steps: string[] }} Stage */

/**
 * @typedef {object} GameInfo
 * @property {string} game The name of its folder.
 * @property {string} title Its name for people.
 * @property {number} count How many cards it has.
 * @property {string} language
 * @property {string[]} languages
 * @property {Field[]} fields
 * @property {Keyword[]} keywords
 * @property {string[]} styles
 * @property {string[]} finishes
 * @property {DeckFormat[]} deckFormats
 * @property {string[]} boosters
 * @property {number} maxWidth The width that it was baked for. Wider cards are scaled up.
 */

/**
 * A keyword as one card has it. Its `text` and its `reminder` are rich text.
 * @typedef {{ name: string, text: string, values: string[], reminder: string }} CardKeyword
 */

/**
 * @typedef {object} Card
 * @property {number} id
 * @property {string} name
 * @property {Record<string, number | string | boolean | string[]>} values Each field that has a value.
 * @property {Record<string, string>} texts The same values, as people read them.
 * @property {CardKeyword[]} keywords
 * @property {Card[]} faces A plain card has none.
 * @property {number} sideCount
 * @property {number} artCount
 * @property {string} style
 * @property {string | null} finish
 * @property {number} width In card units.
 * @property {number} height In card units.
 */

/** @typedef {{ x: number, y: number, width: number, height: number }} Rect */

/**
 * Some words of a text, or a symbol, that stand for something.
 * @typedef {object} Span
 * @property {"keyword" | "symbol" | "card" | "tag"} kind
 * @property {string} name
 * @property {number | null} card The id of the card that it names.
 * @property {Rect} bounds
 * @property {Rect[]} rects One for each line that it is on.
 */

/**
 * @typedef {object} LayoutElement
 * @property {string} name
 * @property {Rect} bounds
 * @property {{ text: string, ink: Rect }[]} lines
 * @property {Span[]} spans
 */

/** @typedef {{ width: number, height: number, elements: LayoutElement[] }} Layout */
/** @typedef {{ element: LayoutElement | null, span: Span | null }} Hit */

/**
 * Copies of a card, which is known by its id or else by its name.
 * @typedef {{ zone: string, count: number, id?: number | null, name?: string, art?: number }} DeckEntry
 */

/** @typedef {{ name?: string, format?: string | null, entries: DeckEntry[] }} Deck */

/**
 * `limits` has the most copies of each card, by its id. A whitelist bans what it does not list.
 * @typedef {{ name?: string, limits: Record<number, number>, isWhitelist?: boolean }} BanList
 */

/**
 * One rule that a deck breaks. `message` is English, and the rest lets a game word its own.
 * @typedef {object} Violation
 * @property {string} rule
 * @property {string} message
 * @property {string | null} zone
 * @property {number[]} cards
 * @property {number | null} count How many cards or copies there are.
 * @property {number | null} min
 * @property {number | null} max
 * @property {string[]} names
 */

export {};
