# Aliases, documents, and the slips that `fix` mends.
- &first
  name: Gate #1
  Kind: UNIT
  power: ?
  text: When a: do e
  color: RB
- <<: *first
  id: 0012
  cost: {R}{R}
  text: >-
    [[Gate]] ${name} \[[ [[Ward 2|brief]]
---
{ id: 7, name: 'It''s', kind: spell, steps: up, mate: ~, art: A.svg }
