- id: 1
  name: Wren
  kind: unit
  cost: "{1}{R}"
  type: a - e a; e
  text: |
    Ward 1
    a: <i>e</i> {R} (a) <ruby>é<rt>a</rt></ruby> [[#2]]
  steps: [up, down]
  power: 2
  quick: yes
  mate: 2
  art: [a.svg, clear.svg]
- id: 2
  kind: unit
  faces:
    - { name: Eel, cost: R/B, power: "1+*" }
    - { name: <ruby>Ray<rt>e</rt></ruby>, power: "?" }
- { id: 3, kind: spell, faces: [{ name: Ebb, cost: X }, { name: Sea, cost: R }] }
