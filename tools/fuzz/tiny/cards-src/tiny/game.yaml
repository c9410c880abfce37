# A game with one of each feature, and as few bytes as that allows.
title: Tiny
groups:
  unit: kind:unit
  big: is:unit power>1
sides: kind:unit
fields:
  kind: { type: enum, values: { unit: Unit, spell: Spell }, required: true, short: k }
  cost: { type: cost, symbols: { R: [1, red], R/B: [1, red, blue], X: 0 } }
  type: text
  text: rich text
  color:
    type: flags
    values: [red, blue]
    letters: RB
    combinations: { both: [red, blue] }
    derive: { from: [cost, text], outside: "()" }
    faces: sum
  total:
    type: integer
    min: 0
    max: 9
    derive: { from: cost }
    faces: [{ when: "kind:spell", faces: sum }, front]
  tags: { type: set, derive: { from: type, after: ["-"], before: [";"] } }
  steps: { type: list, values: [up, down] }
  power: { type: stat, printed: ["?", "1+*"], forbidden: "kind:spell" }
  quick: { type: boolean, default: false }
  mate: reference
  art: art
  owner: { type: integer, in_play: true, override_only: true }
keywords:
  Ward: { takes: [n], reminder: "${name} ${n}" }
keyword_style: <b>${keyword}</b>
rules:
  - { when: "is:big", require: total>0, message: a big unit has a cost, severity: warning }
sequences:
  turn: { Dawn: [Draw], Dusk: [] }
decks:
  duel:
    zones:
      main: { min: 1, max: 4, holds: "-is:face" }
      extra: { holds: "is:face" }
      side: { max: 1 }
    copies: 2
    count_by: name
    limits: [{ when: "quick:yes", copies: 1 }]
  led:
    zones: { main: { max: 9 }, commander: { min: 1, max: 1 } }
    max: 9
    banned: ["kind:spell"]
    within: { field: color, of: commander }
