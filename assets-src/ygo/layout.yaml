# yaml-language-server: $schema=../../build/layout-schema.json
# Where everything goes on a card. A box is [x, y, width, height], in card units.
size: [401, 581]
print: [59mm, 86mm]
radius: 12
# In print the border runs this far past the cut. Text keeps as far inside it, which is 20.5 units.
bleed: 3mm
# Each artwork is stored large, for the `anime` style. At the default of 90 it takes half as much again.
art_quality: 80

# No built-in font has the Japanese middle dot.
substitute: { "・": "·" }
# Baked even if no card has them yet, for text that a game sets in play.
characters: "●★☆×·αβγδΩéü‘’“”–—"

# Each picture in symbols/ is a symbol. In text, they are this many ems high.
symbol_style: { height: 1, drop: 0.17, margin: 0.06 }

colors:
  ink: "#120d08"
  # These are for words on the frame itself, which grows paler towards its foot.
  title-ink: { color: ink, cases: [{ when: "-is:monster or frame:xyz or frame:link", color: white }] }
  foot-ink: { color: ink, cases: [{ when: "(frame:xyz or frame:link) -is:pendulum", color: white }] }

styles:
  type: { font: serif-semibold, size: 15.5, small_caps: true, fit: squeeze, valign: middle, color: ink }
  title: { extend: type, size: 31, min_size: 12, min_squeeze: 0.42, keep_case: αβγδεζηθλμξπσφψω, ruby_size: 0.36 }
  effect: { font: serif, size: 13, min_size: 6, min_squeeze: 0.9, leading: 1.04, align: justify, breaks: even, color: ink }
  story: { extend: effect, italic: true }
  small-print: { font: serif, size: 10, fit: squeeze, valign: middle, color: foot-ink }
  # A number that a game has modified takes the raised or the lowered colour.
  stat: { font: serif, bold: true, size: 16, fit: squeeze, align: right, valign: middle, color: ink, raised_color: "#0a52c4", lowered_color: "#c41414" }
  scale: { extend: stat, size: 23, align: center, color: white, raised_color: "#a8e4ff", lowered_color: "#ffb3a6" }
  big-stat: { extend: scale, size: 50, min_squeeze: 0.8, color: "#fffaf0", raised_color: "#6fd6ff", lowered_color: "#ff7566" }
  caption: { extend: type, size: 14, tracking: 0.14, align: center, color: "#ecd08a" }

# `&name` marks a part, and `*name` uses it again. `<<: *name` does so with some keys changed.
elements:
  - &border { name: border, fill: "#2c3044", box: bleed }
  - &gilt { name: gilt, fill: "#d4b873", box: [11.4, 11.4, 378.2, 558.2] }
  # One grey stock, tinted from its shadows to its highlights, makes every frame.
  - &frame
    name: frame
    image: frames/stock.svg
    box: [13, 13, 375, 555]
    cases:
      - { when: "frame:normal", tint: ["#3a240b", "#8c6226", "#cb9f4e", "#e7c87f", "#fdf3d0"] }
      - { when: "frame:effect", tint: ["#361204", "#8a3a12", "#cf7032", "#eba067", "#ffe8cb"] }
      - { when: "frame:fusion", tint: ["#1f0d36", "#583283", "#9a6dbf", "#c2a0dc", "#f4e9fd"] }
      - { when: "frame:ritual", tint: ["#0b1a3d", "#2a4f94", "#5f8fd0", "#9bbde9", "#ebf4ff"] }
      - { when: "frame:synchro", tint: ["#3d3f4a", "#a9abb4", "#e3e2e0", "#f3f2ee", "#ffffff"] }
      - { when: "frame:xyz", tint: ["#020204", "#0b0b11", "#1d1d27", "#484859", "#c4c4d8"] }
      - { when: "frame:link", tint: ["#020a24", "#06286b", "#0f56ad", "#3b97dc", "#d5f4ff"] }
      - { when: "frame:token", tint: ["#1b1a19", "#565350", "#94908b", "#bfbbb5", "#f4f2ee"] }
      - { when: "frame:spell", tint: &spell ["#02211f", "#05524c", "#0c8678", "#5cc2aa", "#defaee"] }
      - { when: "frame:trap", tint: ["#2b061e", "#701650", "#b03a80", "#de8aba", "#fde6f3"] }
  # A Pendulum Monster's colour fades into a Spell's.
  - { name: fade, when: "is:pendulum", image: frames/pendulum-stock.svg, box: [13, 220, 375, 348], tint: *spell }
  - &circuit { name: circuit, when: "frame:link", image: frames/circuit.svg, box: [22, 72, 359, 26] }
  - name: bezel
    image: frames/bezel.svg
    box: [41, 98, 321, 321]
    cases: [{ when: "is:pendulum", image: frames/pendulum-bezel.svg, box: [16, 97, 369, 333] }]
  - { name: seal, image: frames/seal.svg, box: [367, 551, 12, 12] }
  - { name: panel, image: frames/panel.svg, box: [22, 426, 357, 126] }

  # A card with no art gets a landscape of its own, in these colours from dark to light.
  - name: art
    when: -is:pendulum
    art: cover
    box: [51, 108, 301, 301]
    cases: &landscapes
      - { when: "attribute:dark", placeholder: ["#0b0716", "#2c1650", "#6b3a94", "#d585b8", "#fde8e4"] }
      - { when: "attribute:divine", placeholder: ["#1d1206", "#6b4212", "#c88f2c", "#f5d67e", "#fffdf0"] }
      - { when: "attribute:earth", placeholder: ["#17100a", "#4d3320", "#99683a", "#dfb274", "#fdf2d6"] }
      - { when: "attribute:fire", placeholder: ["#1a0508", "#62121a", "#c63d1c", "#f89c3c", "#fff2c4"] }
      - { when: "attribute:light", placeholder: ["#1b1c38", "#52598f", "#b79fb0", "#f7d7a2", "#fffef2"] }
      - { when: "attribute:water", placeholder: ["#041024", "#0b3866", "#1f7db0", "#7fcfe0", "#f0fdff"] }
      - { when: "attribute:wind", placeholder: ["#07190f", "#18523a", "#4c9c6c", "#b6dfa0", "#fbffe8"] }
      - { when: "frame:trap", placeholder: ["#16061a", "#4d1147", "#a42f6f", "#f08a8c", "#ffeedd"] }
      - { when: "frame:spell", placeholder: ["#04141c", "#0a444f", "#1c9490", "#8fe0c0", "#f6fff0"] }
      - { when: "frame:token", placeholder: ["#101114", "#363a42", "#777d86", "#c4c6c8", "#fbfaf6"] }

  # A Pendulum Monster's art runs on under the box that holds its scales.
  - name: pendulum
    when: is:pendulum
    box: [22, 107, 357, 322]
    group:
      - { name: pendulum-art, art: cover, box: [8, 0, 341, 320], cases: *landscapes }
      - { name: pendulum-panel, image: frames/pendulum-panel.svg, box: [0, 244, 357, 78] }
      - { name: pendulum-text, text: "${pendulum_text}", style: effect, size: 12, box: [44, 254, 269, 63] }
      - &left-scale { name: left-scale, text: "${scale}", style: scale, box: [7, 293, 29, 22] }
      - &right-scale { <<: *left-scale, name: right-scale, box: [321, 293, 29, 22], cases: [{ when: "has:right_scale", text: "${right_scale}" }] }

  # A Link Monster has all eight arrows, of which its own are lit.
  - &top
    name: arrow-top
    when: frame:link -is:pendulum
    image: frames/arrows/top.svg
    box: [169.5, 84, 64, 28]
    tint: ["#04060d", "#0b1224", "#18233f", "#56668c", "#b9c5e0"]
    cases: [{ when: "arrows:top", tint: &lit ["#220400", "#c21c08", "#ff6a14", "#ffd45e", "#fffbe6"] }]
  - &bottom { <<: *top, name: arrow-bottom, image: frames/arrows/bottom.svg, box: [169.5, 403, 64, 28], cases: [{ when: "arrows:bottom", tint: *lit }] }
  - &left { <<: *top, name: arrow-left, image: frames/arrows/left.svg, box: [28, 226.5, 28, 64], cases: [{ when: "arrows:left", tint: *lit }] }
  - &right { <<: *top, name: arrow-right, image: frames/arrows/right.svg, box: [347, 226.5, 28, 64], cases: [{ when: "arrows:right", tint: *lit }] }
  - &top-left { <<: *top, name: arrow-top-left, image: frames/arrows/top-left.svg, box: [37, 94, 40, 40], cases: [{ when: "arrows:top-left", tint: *lit }] }
  - &top-right { <<: *top, name: arrow-top-right, image: frames/arrows/top-right.svg, box: [326, 94, 40, 40], cases: [{ when: "arrows:top-right", tint: *lit }] }
  - &bottom-left { <<: *top, name: arrow-bottom-left, image: frames/arrows/bottom-left.svg, box: [37, 383, 40, 40], cases: [{ when: "arrows:bottom-left", tint: *lit }] }
  - &bottom-right { <<: *top, name: arrow-bottom-right, image: frames/arrows/bottom-right.svg, box: [326, 383, 40, 40], cases: [{ when: "arrows:bottom-right", tint: *lit }] }
  # They move to the edges of a Pendulum Monster's art.
  - { <<: *top, when: "frame:link is:pendulum", box: [168.5, 87, 64, 28] }
  - { <<: *bottom, when: "frame:link is:pendulum", box: [168.5, 326, 64, 28] }
  - { <<: *left, when: "frame:link is:pendulum", box: [14, 200, 28, 64] }
  - { <<: *right, when: "frame:link is:pendulum", box: [359, 200, 28, 64] }
  - { <<: *top-left, when: "frame:link is:pendulum", box: [18, 95, 40, 40] }
  - { <<: *top-right, when: "frame:link is:pendulum", box: [343, 95, 40, 40] }
  - { <<: *bottom-left, when: "frame:link is:pendulum", box: [18, 318, 40, 40] }
  - { <<: *bottom-right, when: "frame:link is:pendulum", box: [343, 318, 40, 40] }

  - { name: title, text: "${name}", style: title, color: title-ink, box: [32, 28, 300, 38] }
  - name: attribute
    image: "symbols/${attribute}.svg"
    box: [334, 28, 38, 38]
    cases: [{ when: "-is:monster", image: "symbols/${frame}.svg" }]
  - { name: level, repeat: level, symbol: star, box: [333, 71, 25, 25], step: [-26.25, 0] }
  - { name: rank, repeat: rank, symbol: rank, box: [44, 71, 25, 25], step: [26.25, 0], cases: [{ when: "rank=13", box: [31, 71, 25, 25] }] }

  - name: type
    style: type
    box: [34, 433, 335, 18]
    text:
      - "[${race}"
      - { when: "has:race -frame:normal -frame:effect", text: "/" }
      - { when: "-frame:normal -frame:effect", text: "${frame}" }
      - { when: "is:pendulum", text: /Pendulum }
      - { when: "has:abilities", text: "/${abilities|join:/}" }
      - { when: "(frame:normal or frame:effect) -abilities:Effect", text: "/${frame}" }
      - "]"
    cases:
      - when: -is:monster
        box: [210, 74, 150, 22]
        size: 20
        align: right
        text:
          - "[${frame} Card"
          - { when: "-property:normal", text: " ${property|symbol}" }
          - "]"

  # The disclaimer takes the foot of the text box.
  - name: text
    text: "${text}"
    style: effect
    box: [34, 451, 335, 75]
    cases:
      - { when: "-is:monster has:disclaimer", box: [34, 435, 335, 92] }
      - { when: "-is:monster", box: [34, 435, 335, 108] }
      - { when: "frame:normal has:disclaimer", box: [34, 451, 335, 60], style: story }
      - { when: "frame:normal", style: story }
      - { when: "has:disclaimer", box: [34, 451, 335, 60] }
  - name: disclaimer
    when: has:disclaimer
    text: "${disclaimer}"
    style: effect
    size: 12
    align: left
    valign: bottom
    box: [34, 512, 335, 14]
    cases: [{ when: "-is:monster", box: [34, 529, 335, 14] }]

  - { name: bar, when: "is:monster", fill: ink, box: [34, 527, 335, 1] }
  - { name: atk-label, when: "is:monster", text: ATK/, style: stat, box: [212, 529, 39, 15] }
  - { name: atk, when: "is:monster", text: "${atk}", style: stat, box: [251, 529, 35, 15] }
  - { name: def-label, when: "is:monster -frame:link", text: DEF/, style: stat, box: [294, 529, 37, 15] }
  - { name: def, when: "is:monster -frame:link", text: "${def}", style: stat, box: [331, 529, 35, 15] }
  - { name: link, when: "frame:link", text: "LINK-${link}", style: stat, tracking: 0.04, box: [294, 529, 72, 15] }

  # The set code lies under the art, clear of a Link Monster's arrow, or in a Pendulum Monster's text box.
  - name: set-code
    when: has:set_code
    text: "${set_code}"
    style: small-print
    font: serif-semibold
    color: title-ink
    align: right
    box: [238, 418.5, 120, 8]
    cases:
      - { when: "is:pendulum", box: [34, 529, 120, 15], align: left, color: ink }
      - { when: "frame:link", box: [238, 418.5, 84, 8] }
  - &footer { name: id, text: "${id|pad:8}", style: small-print, anchor: font, padding: [1, 0, 2.5, 0], box: [31, 550.5, 44, 10.2] }
  - { <<: *footer, name: edition, when: "has:edition", text: "${edition}", font: serif-semibold, box: [78, 550.5, 100, 10.2] }
  - { <<: *footer, name: copyright, when: "has:copyright", text: "${copyright}", align: right, box: [184, 550.5, 179, 10.2] }

back:
  - *border
  - { name: back, image: frames/back.svg, box: [11, 11, 379, 559] }

card_styles:
  # For a card on the field: large art and numbers, and no text.
  anime:
    elements:
      - *border
      - *gilt
      - *frame
      - { name: fade, when: "is:pendulum", image: frames/anime/fade.svg, box: [13, 464, 375, 104], tint: *spell }
      - { name: mount, fill: "#1d1405", box: [19, 19, 363, 396] }
      - { name: fillet, stroke: { color: "#e2c47c", width: 1.5 }, box: [20, 20, 361, 394] }
      - { <<: *circuit, box: [21, 451, 359, 26] }
      - { name: atk-plate, when: "is:monster", image: frames/anime/stat.svg, box: [21, 483, 150, 76] }
      - { name: def-plate, when: "is:monster", image: frames/anime/stat.svg, box: [230, 483, 150, 76] }
      - { name: banner, when: "-is:monster", image: frames/anime/banner.svg, box: [21, 456, 359, 102] }
      - { name: socket, image: frames/anime/socket.svg, box: [162.5, 482.5, 76, 76], cases: [{ when: "-is:monster", box: [42, 467.5, 76, 76] }] }
      - { name: art, art: cover, box: [22.5, 22.5, 356, 389], cases: *landscapes }
      - { name: ribbon, image: frames/anime/ribbon.svg, box: [14, 409, 373, 38] }
      - { name: copyright, when: "has:copyright", text: "${copyright}", style: small-print, color: white, outline: { width: 0.8 }, align: right, box: [236, 395, 100, 12] }

      - { <<: *top, when: "frame:link", box: [168.5, 8, 64, 28] }
      - { <<: *bottom, when: "frame:link", box: [168.5, 386, 64, 28] }
      - { <<: *left, when: "frame:link", box: [8, 184, 28, 64] }
      - { <<: *right, when: "frame:link", box: [365, 184, 28, 64] }
      - { <<: *top-left, when: "frame:link", box: [14, 14, 40, 40] }
      - { <<: *top-right, when: "frame:link", box: [347, 14, 40, 40] }
      - { <<: *bottom-left, box: [14, 373, 40, 40] }
      - { <<: *bottom-right, box: [347, 373, 40, 40] }
      - { <<: *bottom-left, when: "frame:link is:pendulum", box: [14, 358, 40, 40] }
      - { <<: *bottom-right, when: "frame:link is:pendulum", box: [347, 358, 40, 40] }

      - name: title
        text: "${name}"
        style: title
        size: 22
        min_size: 8
        min_squeeze: 0.55
        align: center
        color: "#fffaf0"
        box: [28, 416, 345, 23]
        cases: [{ when: "is:pendulum", box: [68, 416, 265, 23] }]
      - name: attribute
        image: "symbols/${attribute}.svg"
        box: [172.5, 492.5, 56, 56]
        cases: [{ when: "-is:monster", image: "symbols/${frame}.svg", box: [52, 477.5, 56, 56] }]
      - &stars { name: level, when: "level>0", box: [21, 451, 359, 25], justify: center, gap: 2, row: [{ name: star, each: level, image: symbols/star.svg, width: 25 }] }
      - { <<: *stars, name: rank, when: "rank>0", row: [{ name: star, each: rank, image: symbols/rank.svg, width: 25 }] }

      - { name: left-gem, when: "is:pendulum", image: frames/anime/scale-left.svg, box: [11, 390, 52, 62] }
      - { name: right-gem, when: "is:pendulum", image: frames/anime/scale-right.svg, box: [338, 390, 52, 62] }
      - { <<: *left-scale, size: 32, box: [21, 407, 32, 28] }
      - { <<: *right-scale, size: 32, box: [348, 407, 32, 28] }

      - { name: atk-label, when: "is:monster", text: ATK, style: caption, box: [72, 492, 48, 13] }
      - { name: def-label, when: "is:monster", text: DEF, style: caption, box: [281, 492, 48, 13], cases: [{ when: "frame:link", text: LINK }] }
      - { name: atk, when: "is:monster", text: "${atk}", style: big-stat, box: [33, 506, 126, 44], cases: [{ when: "-has:atk", text: "–" }] }
      - { name: def, when: "is:monster -frame:link", text: "${def}", style: big-stat, box: [242, 506, 126, 44], cases: [{ when: "-has:def", text: "–" }] }
      - { name: link, when: "frame:link", text: "${link}", style: big-stat, box: [242, 506, 126, 44] }

      - { name: type, when: "-is:monster", text: "${frame|upper}", style: big-stat, size: 44, tracking: 0.12, box: [139, 471, 214, 40] }
      - name: property
        when: -is:monster
        style: caption
        size: 22
        tracking: 0.06
        box: [139, 524, 214, 23]
        text: [{ when: "-property:normal", text: "${property|symbol} " }, "${property}"]

# A card's rarity picks its finish, and a game may ask for any of them by name.
finishes:
  # These metals have no dark bands, so a title is lighter than its edge wherever the light is.
  silver:
    when: rarity:rare
    coats:
      - &silver { on: title, metal: ["#c3cddd", "#f4f8ff", white, "#d5deec", "#b7c2d4", "#eef3fb"], edge: &edge "#0c0806" }
  gold:
    coats:
      - &gold { on: title, metal: ["#f2bd3a", "#ffe680", "#fffbdc", "#ffd75a", "#eab030", "#ffe27a"], edge: *edge }
  holo:
    when: rarity:super
    coats:
      - &holo { on: &shiny [art, pendulum-art, attribute, level, rank], shimmer: rainbow, pattern: facets, strength: 0.32 }
  ultra:
    when: rarity:ultra
    coats: [*gold, *holo]
  secret:
    when: rarity:secret
    coats:
      - { on: title, metal: ["#ffc4dc", "#fff2b0", "#c4ffd8", white, "#b0e8ff", "#dcc8ff"], width: 160, edge: *edge }
      - { on: *shiny, shimmer: rainbow, pattern: lines, strength: 0.45 }
  foil:
    when: rarity:parallel
    coats:
      - { shimmer: ["#ff9db4", "#ffe98f", "#9df5b8", "#8fe2ff", "#a9a0ff", "#f0a0f0"], pattern: glitter, strength: 0.3 }
