// What the routes for editing take and give. `src/edit/change.rs` is the server's side of it.

/**
 * @typedef {string | string[]} Value A number is its digits.
 * @typedef {(string | {index: number, label: string})[]} Address A place in layout.yaml.
 * @typedef {{focus: Value | null, zoom: Value | null}} Crop
 * @typedef {{element: number, case: number}} CaseId
 *
 * @typedef {{do: "value", id: number, face: number | null, field: string, to: Value | null, was: Value | null}} ValueChange
 * @typedef {{do: "property", at: Address, name: string, to: Value | null, was: Value | null}} PropertyChange
 * @typedef {{do: "crop", picture: string, to: Crop, was: Crop}} CropChange
 * @typedef {ValueChange | PropertyChange | CropChange
 *   | {do: "confirm" | "duplicate" | "delete", id: number}
 *   | {do: "new", after: number | null}
 *   | {do: "add", list: Address, element: {kind: string, box: string[]}}
 *   | {do: "move", at: Address, forward: boolean}
 *   | {do: "remove", at: Address, was: string}} Change
 *
 * @typedef {{card: number | null, element: Address | null}} Made What an edit has added or moved.
 *
 * @typedef {object} Problem
 * @property {string} message
 * @property {string | null} [hint]
 * @property {boolean} isError
 * @property {number | null} [card]
 * @property {string | null} [place]
 * @property {number | null} [face]
 * @property {string | null} [field]
 *
 * @typedef {{id: number, side: number, scale: number, isTooSmall: boolean}} Fit
 * @typedef {{preview: number | null, problems: Problem[], fits: Fit[]}} Preview
 *
 * @typedef {object} Form What the controls offer.
 * @property {FormField[]} fields
 * @property {string[]} symbols
 * @property {{name: string, takes: string[]}[]} keywords
 * @property {string[]} tags
 * @property {string[]} colors
 * @property {string[]} fonts
 * @property {string[]} artworks
 * @property {string[]} pictures
 *
 * @typedef {object} FormField
 * @property {string} name
 * @property {"integer" | "stat" | "boolean" | "text" | "rich" | "enum" | "list" | "set" | "art"
 *   | "cost" | "color" | "reference"} type
 * @property {string | null} help
 * @property {number | null} min
 * @property {number | null} max
 * @property {string[]} suggestions The printed forms of a stat, or the symbols of a cost.
 * @property {boolean} hasFallback A card has a value even if none is written.
 * @property {boolean} isTranslated
 *
 * @typedef {object} WrittenCard
 * @property {number} id
 * @property {Record<string, {written: Value | null, value: Value | null}>[]} rows The card, then its faces.
 * @property {boolean} isStale The card has changed since its translation was made.
 *
 * @typedef {object} Outline One side of a card. Lengths are in card units.
 * @property {[number, number]} size
 * @property {number} bleed
 * @property {number | null} safe
 * @property {Address} list Where a new element goes.
 * @property {string[]} styles
 * @property {string[]} fonts
 * @property {Element[]} elements From back to front.
 *
 * @typedef {{at: Address, source: string, uses: CaseId[]}} Target A map that an edit can go to.
 * @typedef {{value: Value | null, from: Target | null, swatch: string | null}} Property
 * @typedef {{picture: string, aspect: number, focus: [number, number], zoom: number, written: Crop}} Art
 *
 * @typedef {object} Element
 * @property {string | null} name
 * @property {string} kind
 * @property {number | null} parent
 * @property {CaseId} case
 * @property {boolean} isDrawn
 * @property {Target} whole
 * @property {Target} here The case that this card has.
 * @property {string} fingerprint
 * @property {number[]} box From its container's corner.
 * @property {boolean} isInFlow
 * @property {number} rotate
 * @property {[number, number]} corner Where its container's corner lies on the card.
 * @property {number} containerRotate
 * @property {string[]} fields
 * @property {number | null} face
 * @property {Art | null} art
 * @property {Record<string, Property>} properties
 */

export {};
