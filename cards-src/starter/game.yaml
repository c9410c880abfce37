# yaml-language-server: $schema=../../build/game-schema.json
# What a card of this game may say. Every card also has `id` and `name`.
# The first line gives completion in an editor, once `cardpress check` has run.
title: Lamplight Isles

# A group is a named query. `is:fighter` then works in rules, in the layout and in searches.
groups:
  fighter: kind:ally

fields:
  # An enum is one of its values. A card writes the name, and the layout prints the label.
  kind:
    type: enum
    values: { ally: Ally, place: Place, omen: Omen }
    required: true
  realm:
    type: enum
    values: { tide: Tide, grove: Grove, ember: Ember }
    required: true
    help: Picks the card's frame and its emblem.
  # `short` lets a query say `c<=2`.
  cost: { type: integer, min: 0, max: 9, required: true, short: c }
  # A query says which cards must have a field, and which must not.
  might: { type: integer, min: 0, max: 9, required: "is:fighter", forbidden: "-is:fighter" }
  rarity:
    type: enum
    values: { common: Common, rare: Rare }
    default: common
  # Rich text may hold {symbols}, <i>tags</i>, keywords, ${name} and [[Other Cards]].
  text: rich text
  flavor: text
  # A file in assets-src/starter/art/.
  art: art

# A keyword is worded once. On a line of its own in a card's text, it prints with its reminder.
keywords:
  Soar: Only allies that soar can block ${name}.
  # A card gives the parameter: `Shelter 2`.
  Shelter:
    takes: [amount]
    reminder: Pay ${amount} more {lamp} to target ${name}.
  Kindle:
    takes: [amount]
    reminder: At dusk, gain ${amount} {lamp}.
keyword_style: <b>${keyword}</b>

# Each build checks every card against the rules.
rules:
  - when: is:fighter rarity:common
    require: might<=cost
    message: only a rare ally has more might than it costs

# What makes a deck legal, for `cardpress deck check` and the studio's deck builder.
decks:
  standard:
    zones:
      main: { label: Deck, min: 20, max: 30 }
    copies: 2
