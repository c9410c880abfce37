# What a card of this game may say. Every card also has `id` and `name`.
title: Classic Duel

# Named queries: `is:monster` works in searches, in rules and in the layout.
groups:
  monster: -frame:spell -frame:trap

fields:
  frame:
    type: enum
    required: true
    help: The kind of card, which picks its colour.
    values:
      { normal: Normal, effect: Effect, fusion: Fusion, ritual: Ritual, spell: Spell, trap: Trap }

  attribute:
    type: enum
    required: is:monster
    forbidden: -is:monster
    values:
      { dark: DARK, divine: DIVINE, earth: EARTH, fire: FIRE, light: LIGHT, water: WATER, wind: WIND }

  level:
    type: integer
    min: 0
    max: 12
    required: is:monster
    forbidden: -is:monster
    help: The number of stars.

  race:
    type: enum
    required: is:monster
    forbidden: -is:monster
    values:
      - Aqua
      - Beast
      - Beast-Warrior
      - Creator God
      - Cyberse
      - Dinosaur
      - Divine-Beast
      - Dragon
      - Fairy
      - Fiend
      - Fish
      - Illusion
      - Insect
      - Machine
      - Plant
      - Psychic
      - Pyro
      - Reptile
      - Rock
      - Sea Serpent
      - Spellcaster
      - Thunder
      - Warrior
      - Winged Beast
      - Wyrm
      - Zombie

  abilities:
    type: set
    forbidden: -is:monster
    help: Words of the type line after the race. The frame adds its own word.
    values: [Flip, Gemini, Spirit, Toon, Tuner, Union, Effect]

  atk: &stat
    label: ATK
    type: stat
    min: 0
    max: 99999
    printed: ["?"]
    required: is:monster
    forbidden: -is:monster

  def: { <<: *stat, label: DEF }

  property:
    type: enum
    default: normal
    forbidden: is:monster
    values:
      normal: Normal
      continuous: Continuous
      counter: Counter
      equip: Equip
      field: Field
      quick-play: Quick-Play
      ritual: Ritual

  text:
    type: rich text
    short: o
    help: The effect, or a Normal Monster's story.

  disclaimer:
    type: rich text
    help: A line in brackets at the foot of the text box.

  art:
    type: art
    help: A picture in art/, or a list of variants.

rules:
  - when: frame:spell
    require: -property:counter
    message: a Spell's property is Normal, Continuous, Equip, Field, Quick-Play or Ritual

  - when: frame:trap
    require: property:normal or property:continuous or property:counter
    message: a Trap's property is Normal, Continuous or Counter
