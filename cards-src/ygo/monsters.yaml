# yaml-language-server: $schema=../../build/ygo.schema.json

- id: 00420001
  name: Dunebreaker Scarab α
  frame: normal
  attribute: earth
  level: 4
  race: Insect
  atk: 1700
  def: 1400
  text: |
    The first of its brood, hatched when the desert was still a mountain. Caravans swear that it lifts the sun over the horizon each morning, and leave it water in case they are right.
  art: dunebreaker-scarab.svg

- id: 00420002
  name: Lanternveil Koi
  frame: normal
  attribute: water
  level: 3
  race: Fish
  atk: 900
  def: 1800
  text: |
    It circles every lantern set adrift for the lost, and will not let one go dark before it reaches the sea.
  art: lanternveil-koi.svg

- id: 00420003
  name: Stag of the Ninth Daybreak
  frame: normal
  rarity: rare
  attribute: light
  level: 6
  race: Beast
  atk: 2300
  def: 1900
  text: |
    Eight times the dawn lost its way in the old forest. The ninth time, something knelt, gathered the light in its antlers, and carried it out.
  disclaimer: (This card is always treated as a "Dawnbearer" card.)
  art: daybreak-stag.svg

- id: 00420004
  name: Galechime Ronin
  frame: normal
  attribute: wind
  level: 2
  race: Warrior
  abilities: [Tuner]
  atk: 1100
  def: 300
  text: |
    Four bells hang from his hat, one for each wind he has served. Those who hear them ring have nothing to fear: in a duel, they never make a sound.
  art: galechime-ronin.svg

- id: 00420005
  name: Vesperax, the Antlered Eclipse
  frame: fusion
  rarity: ultra
  attribute: dark
  level: 9
  race: Dragon
  atk: 3200
  def: 2600
  text: |
    "Stag of the Ninth Daybreak" + "Lanternveil Koi"
  disclaimer: (This card is always treated as a "Dawnbearer" card.)
  art: eclipse-dragon.svg

- id: 00420006
  name: Halo Engine Ω
  frame: fusion
  attribute: light
  level: 10
  race: Machine
  abilities: [Effect]
  atk: "?"
  def: 3000
  text: |
    "Dunebreaker Scarab α" + 1 or more LIGHT monsters
    This card's original ATK is 300 x the combined Levels of its materials. Once per turn (Quick Effect): You can make this card lose exactly 900 ATK, then target 1 face-up card your opponent controls; banish it until the End Phase.
  art: halo-engine.svg

- id: 00420007
  name: Ysmerel, Last Oracle of the Moon Beneath the Waves
  frame: ritual
  attribute: water
  level: 8
  race: Spellcaster
  abilities: [Effect]
  atk: 2500
  def: 2800
  text: |
    You can Ritual Summon this card with "Rite of the Drowned Moon". If this card is Ritual Summoned: Look at the top 3 cards of either Deck, then put them back in any order. Once per turn (Quick Effect): You can declare Monster, Spell, or Trap; send the top card of your opponent's Deck to the GY, and if you named its type, apply 1 of these effects.
    ● Place 1 card they control on the bottom of the Deck.
    ● Add 1 WATER monster or 1 Ritual Spell from your GY to your hand, then gain 800 LP.
  art: drowned-moon-oracle.svg

- id: 00420008
  name: Orrund, the Caldera Colossus
  frame: ritual
  attribute: fire
  level: 7
  race: Rock
  atk: 2750
  def: 2400
  text: |
    You can Ritual Summon this card with "Rite of the Drowned Moon".
  art: caldera-colossus.svg
