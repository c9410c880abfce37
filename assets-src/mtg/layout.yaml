# yaml-language-server: $schema=../../build/layout-schema.json
# Where everything goes on a card. A box is [x, y, width, height], in card units.
# `&name` names a value, and `*name` repeats it. `<<:` takes in the keys of a map, so a part that is
# written `<<: &name` here can be used again below with another box.
size: [400, 559]
print: [63mm, 88mm]
bleed: 3mm
radius: 18

# Baked even if no card has them yet, for text that a game sets in play.
characters: "•·−—–×½∞★éûöÆ‘’“”"

colors:
  ink: "#15100b"
  cream: "#fdf6e2"
  paper: "#fffcf0e0"
  white-mana: "#efe5c2"
  blue-mana: "#1f76c6"
  black-mana: "#3d3349"
  red-mana: "#d03c20"
  green-mana: "#2c8842"
  gold-leaf: "#dcaa2c"
  steel: "#8aa3b2"
  earth: "#92673c"
  plain: { color: "#a39b98", cases: [{ when: "types:Land", color: earth }, { when: "types:Artifact", color: steel }] }
  # A card blends from `left` to `right`, which differ if it shows two colours. game.yaml has these groups.
  left:
    color: plain
    cases:
      - { when: "is:shows-gold", color: gold-leaf }
      - { when: "is:shows-green -is:shows-black -is:shows-red", color: green-mana }
      - { when: "is:shows-white -is:shows-red", color: white-mana }
      - { when: "is:shows-blue", color: blue-mana }
      - { when: "is:shows-black", color: black-mana }
      - { when: "is:shows-red", color: red-mana }
  right:
    color: plain
    cases:
      - { when: "is:shows-gold", color: gold-leaf }
      - { when: "is:shows-green -is:shows-white -is:shows-blue", color: green-mana }
      - { when: "is:shows-red -is:shows-white", color: red-mana }
      - { when: "is:shows-black", color: black-mana }
      - { when: "is:shows-blue", color: blue-mana }
      - { when: "is:shows-white", color: white-mana }
  dusk: { color: left, cases: [{ when: "is:shows-white -is:shows-red", color: "#a9a0b8" }] }
  rarity:
    color: "#e9e2d2"
    cases:
      - { when: "rarity:uncommon", color: "#7fbde6" }
      - { when: "rarity:rare", color: "#f5c53a" }
      - { when: "rarity:mythic", color: "#ff6a24" }
      - { when: "rarity:special", color: "#c58af5" }

styles:
  line: { size: 21, min_size: 9, fit: squeeze, min_squeeze: 0.55, quotes: curly, valign: middle, color: ink }
  title: { extend: line, font: serif-semibold }
  type: { extend: title, size: 16, min_size: 8, color: cream }
  cost: { size: 23, min_size: 9, fit: shrink, align: right, valign: middle }
  # A number that a game has modified takes another colour.
  stat: { extend: line, bold: true, align: center, raised_color: "#0a52c4", lowered_color: "#c41414" }
  counter: { extend: stat, color: cream, raised_color: "#a8e4ff", lowered_color: "#ffb3a6" }
  footer: { extend: line, size: 11, min_size: 5, color: "#ddd3bc" }
  rules:
    extend: line
    fit: wrap
    size: 17.5
    min_size: 7.5
    min_squeeze: 0.94
    leading: 1.06
    paragraph_gap: 0.32
    hang: true
    divider: "#15100b55"

# An ordinary card. All that lies under its art is flattened once, and shared with other cards.
elements:
  - &edge { name: edge, fill: "#131110", box: bleed }
  - name: frame
    box: &frame [12, 12, 376, 510]
    fill: &blend "linear-gradient(90deg, left 33%, right 67%)"
    cases:
      - { when: "types:Land or types:Artifact", fill: plain }
      - { when: "c=2 -is:hybrid", fill: gold-leaf }
  - { name: casing, image: frames/casing.svg }
  - { name: hull, when: "subtypes:Vehicle", image: frames/hull.svg, box: *frame }
  - { name: trim, box: [22.5, 40, 355, 476], fill: *blend, stroke: &keyline { color: ink, width: 1 } }
  - { name: paper, box: [27, 40, 346, 471.5], fill: paper, stroke: *keyline }
  - box: [15, 16, 370, 42]
    <<: &plate
      name: plate
      image: frames/plate.svg
      mask: frames/plate-mask.svg
      fill: *blend
      cases: [{ when: "is:back is:two-sided", image: frames/plate-dark.svg }]
  - box: [15, 302, 370, 32]
    <<: &ribbon { name: ribbon, image: frames/ribbon.svg, mask: frames/ribbon-mask.svg, fill: *blend }
  # A card with no art gets a landscape of its own, in its colour.
  - { box: [28, 58, 344, 244], <<: &art { name: art, art: cover, placeholder: ["#0a0812", dusk, "#fffbe8"] } }
  - { name: crest, when: "supertypes:Legendary", image: frames/crest.svg, box: [100, 3, 200, 18] }
  - box: [26, 24, 26, 26]
    <<: &side
      name: side
      when: is:two-sided
      image: "frames/${layout}-front.svg"
      cases: [{ when: "is:back", image: "frames/${layout}-back.svg" }]
  - { name: cost, text: "${cost}", style: cost, box: [150, 24, 222, 26] }
  - name: title
    text: "${name}"
    style: title
    box: [31, 24, 338, 26]
    fill_to: cost
    cases:
      - { when: "is:back", box: [57, 24, 312, 26], color: cream }
      - { when: "is:two-sided", box: [57, 24, 312, 26] }
      - { when: "token:yes -has:cost", align: center, small_caps: true }
  - { name: type, text: "${type}", style: type, box: [33, 309, 312, 18] }
  - { box: [350, 308.5, 19, 19], <<: &set { name: rarity, image: set-symbol.svg, fit: contain, tint: [rarity, ink] } }
  - box: [37, 340, 326, 164]
    cases: [{ when: "has:power or has:toughness or has:loyalty or has:defense", box: [37, 340, 326, 159] }]
    <<: &text
      name: text
      style: rules
      # The blank line is drawn as the style's `divider`.
      text: ["${text|aside:()}", { when: "has:flavor", text: "\n\n<i>${flavor}</i>" }]
  - box: [308, 500, 76, 32]
    cases: [{ when: "has:loyalty or has:defense", box: [256, 500, 76, 32] }]
    <<: &stats
      name: stats-plate
      when: has:power or has:toughness
      group:
        - { image: frames/stats.svg, cases: [{ when: "subtypes:Vehicle", image: frames/stats-vehicle.svg }] }
        - name: stats
          text: "${power}/${toughness}"
          style: stat
          padding: [5, 11]
          cases: [{ when: "subtypes:Vehicle", style: counter }]
  - box: [334, 498, 50, 44]
    <<: &counter
      name: counter-plate
      when: has:loyalty or has:defense
      group:
        - { image: frames/defense.svg, cases: [{ when: "has:loyalty", image: frames/loyalty.svg }] }
        - name: counter
          text: ["${loyalty}", { when: "-has:loyalty", text: "${defense}" }]
          style: counter
          padding: [11, 8]
  - name: footer
    style: footer
    box: [24, 526, 228, 13]
    text:
      - { when: "-has:number", text: "${card.position}/${game.count}" }
      - "${number}"
      - { when: "has:set", text: " · <b>${set|upper}</b>" }
      - { when: "has:artist", text: " · <i>Art by ${artist}</i>" }

back: [*edge, { name: back, image: frames/back.svg }]

# A card has the first of these that it matches.
card_styles:
  # A battle lies on its side. Its parts have no boxes, so the styles below use them at other sizes.
  battle:
    when: types:Battle layout<=modal
    extend: default
    without: [trim, paper, plate, ribbon, art, crest, side, cost, title, type, rarity, text, stats-plate, counter-plate]
    elements:
      - box: &sideways [-47, 87, 494, 360]
        rotate: -90
        <<: &face
          name: face
          fill: *blend
          stroke: *keyline
          radius: 6
          padding: 3
          column:
            - &title-line
              height: 40
              group:
                - *plate
                - <<: &line { padding: [0, 17], gap: 5, align: center }
                  row:
                    - { <<: *side, width: 24 }
                    - { name: title, text: "${name}", style: title, size: 20, grow: 1 }
                    - { name: cost, text: "${cost}", style: cost, size: 20 }
            - { <<: *art, grow: 4, stroke: *keyline }
            - height: 32
              <<: &type-line
                name: type-line
                group:
                  - *ribbon
                  - { <<: *line, row: [{ name: type, text: "${type}", style: type, grow: 1 }, { <<: *set, width: 19 }] }
            - grow: 3
              cases: [{ when: "types:Battle", grow: 2.1 }]
              fill: paper
              stroke: *keyline
              <<: &body
                group:
                  - <<: *line
                    padding: [4, 9]
                    row:
                      - { <<: *text, size: 16, grow: 1 }
                      - { <<: *stats, width: 70, height: 30 }
                      - { <<: *counter, width: 50, height: 44 }

  # The second face says if it is an aftermath card, whose first half is upright.
  split:
    when: layout:split
    extend: battle
    elements:
      - name: frame
        face: 2
        box: *frame
        column: [{ fill: *blend, grow: 1 }, { face: 1, fill: *blend, grow: 1 }]
        cases:
          - when: &aftermath text:aftermath
            column: [{ face: 1, fill: *blend, height: 269 }, { fill: *blend, grow: 1 }]
      - name: face
        face: 2
        group: [{ box: *sideways, rotate: -90, gap: 10, row: [{ <<: *face, each: faces, grow: 1 }] }]
        cases:
          - when: *aftermath
            group:
              - { <<: *face, face: 1, box: [20, 20, 360, 256] }
              - { box: [86, 220, 228, 360], rotate: 90, row: [{ <<: *face, each: faces, when: index>1, grow: 1 }] }

  flip:
    when: layout:flip
    extend: default
    without: [plate, ribbon, crest, cost, title, type, rarity, text, stats-plate, counter-plate]
    elements:
      - { <<: *art, box: [28, 182, 344, 170] }
      - box: [15, 16, 370, 166]
        column: &flip
          - *title-line
          - { grow: 1, padding: [0, 11], row: [{ <<: *body, grow: 1 }] }
          - { <<: *type-line, height: 32 }
      - { box: [15, 352, 370, 166], rotate: 180, row: [{ each: faces, when: index>1, grow: 1, column: *flip }] }

  adventure:
    when: layout:adventure
    extend: default
    elements:
      - { <<: *text, box: [208, 340, 157, 159], size: 16 }
      - name: adventure
        box: [27, 333, 174, 178.5]
        fill: "linear-gradient(90deg, #5a3c1008 80%, #5a3c1030)"
        stroke: *keyline
        column:
          - each: faces
            when: index>1
            grow: 1
            column:
              - height: 40
                fill: *blend
                group:
                  - { fill: &smoke "linear-gradient(#0c060299, #0c0602cc)", box: [0, 0, 172, 38] }
                  - { name: cost-2, text: "${cost}", style: cost, size: 16, box: [80, 3, 88, 17] }
                  - { name: title-2, text: "${name}", style: type, box: [7, 3, 160, 17], fill_to: cost-2 }
                  - { name: type-2, text: "${type}", style: type, size: 12.5, box: [7, 21, 160, 14] }
              - { grow: 1, group: [{ <<: *text, name: text-2, size: 16, padding: [5, 7] }] }

  # The next four take their bands from the rules text. A paragraph that fits no pattern is printed whole.
  planeswalker:
    when: types:Planeswalker
    extend: default
    without: [ribbon, type, rarity]
    elements:
      - { <<: *art, box: [28, 58, 344, 224] }
      - { <<: *type-line, box: [15, 282, 370, 32] }
      - name: text
        box: [28, 314, 344, 188]
        column:
          - each: text
            split: ":"
            leads: ["+#", "-#", "#", "+X", "-X"]
            <<: &band { name: band, grow: 1, align: center, padding: [1, 6], gap: 6,
              fill: "linear-gradient(#2a1a0560, #5a3c101c 2%, #5a3c1000 70%)" }
            row:
              - when: has:lead
                width: 42
                height: 30
                group:
                  - image: frames/loyalty-even.svg
                    cases:
                      - { when: 'lead:"+"', image: frames/loyalty-gain.svg }
                      - { when: 'lead:"-"', image: frames/loyalty-loss.svg }
                  - { name: badge, text: "${lead}", style: counter, size: 17, padding: 6 }
              - &ability { name: ability, text: "${item|aside:()}", style: rules, size: 16, breaks: even,
                  padding: [2, 0], grow: 1 }
          - &flavor { name: flavor, text: "<i>${flavor}</i>", style: rules, size: 16, padding: [3, 7] }

  saga:
    when: subtypes:Saga
    extend: planeswalker
    elements:
      - { <<: *art, box: [218, 58, 155, 428], stroke: *keyline }
      - { <<: *type-line, box: [15, 486, 370, 32] }
      - { <<: *stats, box: [296, 452, 76, 32] }
      - name: text
        box: [28, 58, 190, 428]
        column:
          - { name: rail, box: [11, 0, 14, 428], fill: "linear-gradient(left, right)", stroke: *keyline }
          - each: text
            split: ["—", "–", " - "]
            leads: [I, II, III, IV, V, VI, VII, VIII, "I, *", "II, *", "III, *", "IV, *", "V, *", "VI, *"]
            <<: *band
            padding: [3, 5, 3, 3]
            cases: [{ when: "-has:lead", fill: none, grow: 0, padding: [3, 5, 3, 39] }]
            row:
              - column:
                  - each: lead
                    separated_by: ","
                    width: 30
                    height: 30
                    group:
                      - { image: frames/chapter.svg }
                      - { name: chapter, text: "${item}", style: stat, size: 14, padding: 6 }
              - { <<: *ability, cases: [{ when: "index=1 -has:lead", size: 13 }] }
          - { <<: *flavor, padding: [3, 5, 3, 39] }

  class:
    when: subtypes:Class
    extend: saga
    elements:
      - { <<: *art, box: [27, 58, 155, 428], stroke: *keyline }
      - { <<: *stats, box: [28, 452, 76, 32] }
      - name: text
        box: [182, 58, 190, 428]
        column:
          - each: text
            headings: ["*: Level #"]
            name: band
            grow: 1
            column:
              - each: lead
                split: ":"
                height: 26
                fill: *blend
                group:
                  - { fill: *smoke, box: [0, 2, 190, 22] }
                  - { name: level-cost, text: "${lead}:", style: type, box: [7, 4, 110, 18] }
                  - { name: level, text: "${item}", style: type, align: right, box: [120, 4, 63, 18] }
              - { <<: *ability, padding: [5, 7] }
          - *flavor

  leveler:
    when: types:Creature text:"level up {"
    extend: default
    without: [stats-plate]
    elements:
      - name: text
        box: [28, 334, 344, 176]
        column:
          - each: text
            headings: ["LEVEL #", "LEVEL #-#", "LEVEL #+"]
            <<: *band
            row:
              - each: lead
                split: " "
                width: 54
                height: 38
                group:
                  - { image: frames/level.svg }
                  - { text: "${lead}", style: counter, size: 9.5, box: [6, 6, 36, 9] }
                  - { name: level, text: "${item}", style: counter, size: 17, box: [6, 16, 36, 17] }
              - each: item
                headings: ["#/#"]
                grow: 1
                gap: 4
                align: center
                justify: end
                row:
                  - *ability
                  - when: has:lead
                    width: 70
                    height: 30
                    group:
                      - { image: frames/stats.svg }
                      - { name: level-stats, text: "${lead}", style: stat, padding: [5, 11] }
              - { <<: *stats, when: index=1, width: 70, height: 30 }
          - *flavor

  token:
    when: token:yes
    extend: default
    without: [ribbon, type, rarity]
    elements:
      - { <<: *art, box: [28, 58, 344, 314], cases: [{ when: &bare "-has:text -has:flavor", box: [28, 58, 344, 410] }] }
      - { <<: *type-line, box: [15, 372, 370, 32], cases: [{ when: *bare, box: [15, 468, 370, 32] }] }
      - { <<: *text, box: [37, 410, 326, 89], align: center }

  basic-land:
    when: supertypes:Basic types:Land ci=1 -has:flavor -has:power
    extend: default
    elements:
      - { <<: *text, box: [37, 460, 326, 44], align: center }
      # `symbols/${identity}.svg` would store every symbol at this size.
      - name: emblem
        image: symbols/white.svg
        box: [156, 362, 88, 88]
        cases:
          - { when: "ci:u", image: symbols/blue.svg }
          - { when: "ci:b", image: symbols/black.svg }
          - { when: "ci:r", image: symbols/red.svg }
          - { when: "ci:g", image: symbols/green.svg }

# No card has these of itself: a game asks for them by name.
finishes:
  # Pale colours leave a frame its own.
  foil:
    coats: [{ shimmer: &pearl ["#ff9db4", "#ffe98f", "#9df5b8", "#8fe2ff", "#a9a0ff", "#f0a0f0"], strength: 0.3 }]
  etched:
    coats:
      - { on: [title, title-2], metal: ["#b87a10", "#dca42c", "#f0c858", "#cf941e", "#ad700c", "#d9a028"], edge: ink }
      - { shimmer: *pearl, pattern: glitter, strength: 0.25 }

symbol_style: { height: 0.88, drop: 0.14, margin: 0.04 }
# Each picture in symbols/ is a symbol already, which covers the numbers. These are the short names.
# Their digits and letters are outlines of Libertinus Serif Bold.
symbols: {
  W: white.svg, U: blue.svg, B: black.svg, R: red.svg, G: green.svg, C: colorless.svg, S: snow.svg,
  X: variable-x.svg, "Y": variable-y.svg, Z: variable-z.svg, ½: half.svg, ∞: infinity.svg,
  W/U: white-blue.svg, U/B: blue-black.svg, B/R: black-red.svg, R/G: red-green.svg, G/W: green-white.svg,
  W/B: white-black.svg, U/R: blue-red.svg, B/G: black-green.svg, R/W: red-white.svg, G/U: green-blue.svg,
  2/W: two-white.svg, 2/U: two-blue.svg, 2/B: two-black.svg, 2/R: two-red.svg, 2/G: two-green.svg,
  C/W: colorless-white.svg, C/U: colorless-blue.svg, C/B: colorless-black.svg, C/R: colorless-red.svg,
  C/G: colorless-green.svg,
  W/P: life-white.svg, U/P: life-blue.svg, B/P: life-black.svg, R/P: life-red.svg, G/P: life-green.svg,
  W/U/P: life-white-blue.svg, U/B/P: life-blue-black.svg, B/R/P: life-black-red.svg, R/G/P: life-red-green.svg,
  G/W/P: life-green-white.svg, W/B/P: life-white-black.svg, U/R/P: life-blue-red.svg, B/G/P: life-black-green.svg,
  R/W/P: life-red-white.svg, G/U/P: life-green-blue.svg,
  HW: half-white.svg, HR: half-red.svg, T: tap.svg, Q: untap.svg, E: energy.svg, H: life.svg, P: paw.svg,
  A: acorn.svg, TK: ticket.svg, CHAOS: chaos.svg, PW: portal.svg, L: legend.svg, D: land-drop.svg,
  }
