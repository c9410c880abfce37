# yaml-language-server: $schema=../../build/game-schema.json
# What a card of this game may say. Every card also has `id` and `name`.
title: Five Colours

groups:
  two-sided: layout:transform or layout:modal

# On these cards each face has a side of its own. Other faces share the front.
sides: is:two-sided

fields:
  layout:
    type: enum
    default: normal
    help: How the card's faces are arranged. Any but `normal` needs two `faces`.
    values: [normal, transform, modal, split, adventure, flip]

  cost:
    type: cost
    short: [m, mana]
    help: Such as "{2}{R}{R}", or 2RR. A whole number is that much generic mana.
    # What each symbol adds to the mana value, and its colours.
    symbols:
      W: [1, white]
      U: [1, blue]
      B: [1, black]
      R: [1, red]
      G: [1, green]
      C: 1
      S: 1
      X: 0
      Y: 0
      Z: 0
      W/U: [1, white, blue]
      U/B: [1, blue, black]
      B/R: [1, black, red]
      R/G: [1, red, green]
      G/W: [1, green, white]
      W/B: [1, white, black]
      U/R: [1, blue, red]
      B/G: [1, black, green]
      R/W: [1, red, white]
      G/U: [1, green, blue]
      2/W: [2, white]
      2/U: [2, blue]
      2/B: [2, black]
      2/R: [2, red]
      2/G: [2, green]
      C/W: [1, white]
      C/U: [1, blue]
      C/B: [1, black]
      C/R: [1, red]
      C/G: [1, green]
      W/P: [1, white]
      U/P: [1, blue]
      B/P: [1, black]
      R/P: [1, red]
      G/P: [1, green]
      W/U/P: [1, white, blue]
      U/B/P: [1, blue, black]
      B/R/P: [1, black, red]
      R/G/P: [1, red, green]
      G/W/P: [1, green, white]
      W/B/P: [1, white, black]
      U/R/P: [1, blue, red]
      B/G/P: [1, black, green]
      R/W/P: [1, red, white]
      G/U/P: [1, green, blue]
      # Half a mana counts as none.
      HW: [0, white]
      HR: [0, red]

  type:
    type: text
    label: Type line
    short: t
    help: As printed, such as "Legendary Creature — Elf Druid".

  text:
    type: rich text
    short: [o, oracle]
    help: Rules text. Reminder text in brackets is set in italics for you.

  flavor: { type: rich text, short: ft }
  power: { type: stat, short: pow }
  toughness: { type: stat, short: tou }
  loyalty: { type: stat, short: loy }
  defense: { type: stat, help: A Battle's. }

  rarity:
    type: enum
    short: r
    default: common
    values: { common: Common, uncommon: Uncommon, rare: Rare, mythic: Mythic, special: Special }

  token: boolean
  art: { type: art, help: "A picture in art/, or a list of variants." }
  artist: { type: text, short: a, translate: false }
  set: { type: text, short: e, translate: false, help: The set's code. }
  number: { type: text, short: cn, translate: false, help: The collector number. }

  color: &color
    type: flags
    label: Colour
    short: [c, colour]
    help: Taken from the cost, unless you give it.
    values: { white: White, blue: Blue, black: Black, red: Red, green: Green }
    letters: WUBRG
    combinations:
      colorless: []
      c: []
      azorius: [white, blue]
      dimir: [blue, black]
      rakdos: [black, red]
      gruul: [red, green]
      selesnya: [green, white]
      orzhov: [white, black]
      izzet: [blue, red]
      golgari: [black, green]
      boros: [red, white]
      simic: [green, blue]
    derive: { from: cost }

  identity:
    <<: *color
    label: Colour identity
    short: ci
    help: Taken from the colour and from the symbols outside reminder text, unless you give it.
    # `ci:azorius` finds the cards that fit an Azorius deck.
    match: within
    derive: { from: [cost, color, text], outside: "()" }
    faces: sum

  mana_value:
    type: integer
    min: 0
    short: [mv, cmc]
    help: Taken from the cost, unless you give it.
    derive: { from: cost }
    faces:
      - { when: "layout:split", faces: sum }
      - { when: "layout:modal", faces: own }
      - front

  supertypes:
    type: set
    values: [Basic, Legendary, Snow, World, Ongoing]
    derive: { from: type, before: &dash ["—", "–", " - "] }

  types:
    type: set
    values:
      - Artifact
      - Battle
      - Conspiracy
      - Creature
      - Dungeon
      - Emblem
      - Enchantment
      - Instant
      - Kindred
      - Land
      - Phenomenon
      - Plane
      - Planeswalker
      - Scheme
      - Sorcery
      - Tribal
      - Vanguard
    derive: { from: type, before: *dash }

  subtypes:
    type: set
    derive: { from: type, after: *dash }

  key:
    type: text
    translate: false
    help: What the card was called in the file that it was imported from. A later import finds it by this.

  controller:
    type: integer
    in_play: true
    override_only: true
    help: The number of the player who controls the card.

rules:
  - when: -layout:normal
    require: is:face
    message: this layout needs two `faces`

  - when: layout:normal
    require: -is:face
    message: "a card with `faces` needs a `layout`: transform, modal, split, adventure or flip"

# Ordered data for a game to walk: the phases of a turn, and the steps of each.
sequences:
  turn:
    Beginning: [Untap, Upkeep, Draw]
    Precombat Main: []
    Combat: [Beginning of Combat, Declare Attackers, Declare Blockers, Combat Damage, End of Combat]
    Postcombat Main: []
    Ending: [End, Cleanup]

decks:
  constructed:
    zones:
      main: { label: Main deck, min: 60, holds: "token:no" }
      side: { label: Sideboard, max: 15, holds: "token:no" }
    copies: 4
    count_by: name
    limits:
      - { when: supertypes:Basic types:Land, copies: any }
      - { when: 'text:"a deck can have any number of cards named"', copies: any }
      - { when: 'text:"a deck can have up to seven cards named"', copies: 7 }
      - { when: 'text:"a deck can have up to nine cards named"', copies: 9 }

  limited:
    zones:
      main: { label: Main deck, min: 40, holds: "token:no" }
      side: { label: Sideboard, holds: "token:no" }

  commander:
    extend: constructed
    zones:
      main: { label: Main deck, holds: "token:no" }
      commander:
        label: Command zone
        min: 1
        max: 2
        holds: >-
          token:no (supertypes:Legendary (types:Creature or subtypes:Background)
          or text:"can be your commander")
    min: 100
    max: 100
    copies: 1
    within: { field: identity, of: commander }
