# yaml-language-server: $schema=../../build/ygo.schema.json

- id: 00420011
  name: Solmaren, Lion of the Last Eclipse
  frame: effect
  rarity: secret
  attribute: divine
  level: 12
  race: Divine-Beast
  atk: "?"
  def: "?"
  text: |
    Cannot be Normal Summoned/Set. Must be Special Summoned (from your hand) by Tributing 3 monsters with different Attributes. This card's original ATK and DEF each become the total Levels of those monsters x 300. While you control no other monsters, your opponent cannot target this card with card effects. Once per turn (Quick Effect): You can banish 1 LIGHT and 1 DARK monster from your GY; until the end of this turn, negate the effects of all face-up monsters with less ATK than this card. During your End Phase, if this card did not battle this turn: Halve its ATK and DEF, then return up to 2 of your banished monsters to the GY.
  art: zenith-lion.svg

- id: 00420012
  name: Wrecklight Serpent
  frame: effect
  rarity: super
  attribute: water
  level: 6
  race: Sea Serpent
  atk: 2200
  def: 1700
  text: |
    Once per turn: You can target 1 Defense Position monster your opponent controls; change it to face-up Attack Position, also it must attack this card during their next Battle Phase, if able. If this card destroys a monster by battle: You can add 1 Equip Spell from your GY to your hand.
  art: lantern-serpent.svg

- id: 00420013
  name: Bellbearer Crane
  frame: effect
  attribute: wind
  level: 4
  race: Winged Beast
  abilities: [Spirit]
  atk: 1600
  def: 1200
  text: |
    Cannot be Special Summoned. If this card is Normal Summoned or flipped face-up: You can target 1 Set card on the field; its owner returns it to the hand and gains 500 LP. During the End Phase of that turn, this card returns to the hand.
  art: gale-crane.svg

- id: 00420014
  name: Lullaby☆Starchime
  frame: effect
  attribute: light
  level: 1
  race: Fairy
  abilities: [Tuner]
  atk: 0
  def: 0
  text: |
    If you control a LIGHT monster, you can Special Summon this card (from your hand). Once per turn: You can target 1 other face-up monster; until the End Phase, raise or lower its Level by 1, also it cannot attack.
  art: star-chime.svg

- id: 00420015
  name: Mordrath of the Endless Vigil
  frame: effect
  attribute: dark
  level: 8
  race: Zombie
  atk: 2700
  def: 2500
  text: |
    Gains 100 ATK for each Warrior monster in either GY. Your opponent's monsters cannot target other Zombie monsters you control for attacks. If this card is destroyed and sent to the GY: You can banish 2 other monsters from your GY; during your next Standby Phase, Special Summon this card in Defense Position, then your opponent sends the top 2 cards of their Deck to the GY. You can only use this effect of "Mordrath of the Endless Vigil" once per turn.
  art: barrow-vigil.svg

- id: 00420016
  name: Deepdelve Auger Mk-IV
  frame: effect
  attribute: earth
  level: 4
  race: Machine
  abilities: [Union]
  atk: 1400
  def: 1800
  text: |
    Once per turn, you can couple this card to 1 Machine monster you control as an Equip Spell, OR uncouple it and Special Summon it. The equipped monster gains 700 ATK and inflicts piercing battle damage. If that monster would be destroyed, send this card to the GY instead.
  art: bore-engine.svg

- id: 00420017
  name: "Cinder Wyrm, Keeper of the Gate #1"
  frame: effect
  attribute: fire
  level: 7
  race: Dragon
  abilities: [Flip]
  atk: 2400
  def: "?"
  text: |
    FLIP: This card's DEF becomes the number of cards in your GY x 300, then apply 1 of these effects.
    ● Destroy 1 monster your opponent controls with ATK lower than this card's DEF.
    ● Add 1 "Gatekeeper" card from your Deck to your hand.
  disclaimer: (This card is always treated as a "Gatekeeper" card.)
  art: [wyrm.svg, wyrm-night.svg]

- id: 00420018
  name: Emberheart Briar
  frame: effect
  attribute: earth
  level: 3
  race: Plant
  atk: 900
  def: 1500
  text: |
    Each time an opponent's monster declares an attack, it loses 400 ATK and you gain 400 LP.
  art: briar-bloom.svg
