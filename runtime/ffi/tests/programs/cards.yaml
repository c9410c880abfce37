# The cards that the programs read, in a project from `cardpress init mtg --empty`.
- id: 1
  name: Éowulf, Ember Drake
  cost: 2RG
  type: Legendary Creature — Drake Wizard
  text: "{T}: Draw a card."
  power: 3
  toughness: 1+*
  rarity: rare
  token: false
  keywords: [flying, haste, flying]
  art: [bottle-the-gale.svg, cathedral-wood.svg]
- { id: 2, name: Spark, cost: R, type: Instant }
- id: 3
  layout: transform
  faces:
    - { name: Cub, cost: 1G, type: Creature — Bear, power: 1, toughness: 1 }
    - { name: Bear, color: green, type: Creature — Bear, power: 4, toughness: 4 }
