# yaml-language-server: $schema=../../build/starter.schema.json
# To add a card, copy one, leave out its `id`, and run `cardpress fix`.
- id: 1
  name: Harbour Skiff
  kind: ally
  realm: tide
  cost: 1
  might: 1
  # ${name} is the card's own name.
  text: When ${name} arrives, draw a card.
  flavor: First out, last home, and never once dry.
  art: skiff.svg

- id: 2
  name: Lantern Keeper
  kind: ally
  realm: tide
  cost: 3
  might: 2
  # [[The Last Light]] names another card, and the build checks that there is one.
  text: |
    Shelter 2
    [[The Last Light]] costs you 1 {lamp} less.
  art: keeper.svg

- id: 3
  name: The Last Light
  kind: place
  realm: tide
  cost: 5
  rarity: rare
  text: |
    Kindle 2
    Your {tide} allies have +1 {might}.
  flavor: Past this point, the charts are only polite.
  art: lighthouse.svg

- id: 4
  name: Moonback Whale
  kind: ally
  realm: tide
  cost: 6
  might: 7
  rarity: rare
  text: When ${name} arrives, return a place to its owner’s hand.
  flavor: Twice it has been mapped as an island.
  art: whale.svg

- id: 5
  name: Mist Heron
  kind: ally
  realm: grove
  cost: 2
  might: 2
  text: Soar
  flavor: It has been about to move since Tuesday.
  art: heron.svg

- id: 6
  name: Glowcap Hollow
  kind: place
  realm: grove
  cost: 2
  text: Kindle 1
  flavor: No one here has ever bought a candle.
  art: glowcaps.svg

- id: 7
  name: Elder Owl
  kind: ally
  realm: grove
  cost: 4
  might: 3
  # Several keywords on one line print with no reminders.
  text: |
    Soar, Shelter 1
    At dusk, look at the top card of any deck.
  flavor: She asks only the one question.
  art: owl.svg

- id: 8
  name: The Stones Wake
  kind: omen
  realm: grove
  cost: 3
  text: Draw a card for each {grove} place you have.
  flavor: Count them at night, and there is one more.
  art: stones.svg

- id: 9
  name: Cinder Fox
  kind: ally
  realm: ember
  cost: 2
  might: 2
  # [[#10]] names a card by its id, so it follows a rename.
  text: ${name} has +2 {might} and cannot be blocked while you have [[#10]].
  flavor: Follow the tracks where the frost has melted.
  art: fox.svg

- id: 10
  name: Mount Tinder
  kind: place
  realm: ember
  cost: 4
  rarity: rare
  text: |
    Kindle 3
    At dawn, each ally loses 1 {might}.
  flavor: Every lamp in the isles was lit from this one.
  art: volcano.svg

- id: 11
  name: Night of Lanterns
  kind: omen
  realm: ember
  cost: 1
  text: Gain 1 {lamp} for each of your allies.
  flavor: One for each boat that is still away.
  art: lanterns.svg

- id: 12
  name: Falling Star
  kind: omen
  realm: ember
  cost: 4
  text: Discard an ally with 4 {might} or less, then draw a card.
  flavor: Wish quickly, and stand well back.
  art: star.svg
