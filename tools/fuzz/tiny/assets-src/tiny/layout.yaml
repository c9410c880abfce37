size: [40, 56]
print: [63mm, 88mm]
max_width: 16
characters: é龍、●
symbol_style: { height: 0.9 }
styles:
  body: { font: sans, size: 8, min_size: 1, raised_color: green, lowered_color: red }
elements:
  - { name: ground, fill: "#fffe" }
  - { name: frame, image: "frames/${kind}.svg", tint: [black, teal], box: [0, 0, 10, 10] }
  - { name: art, art: cover, box: [4, 10, 20, 20], placeholder: [black, white] }
  - { name: pips, repeat: total, symbol: R, box: [34, 1, 5, 5], step: [-5, 0], when: "total>0" }
  - name: title
    text: "${name|upper}${cost}"
    style: body
    fit: squeeze
    fill_to: pips
    valign: middle
    box: [1, 1, 38, 8]
  - name: text
    text:
      - "${text|aside:()|lead::} ${steps|join:/}${color}${id|pad:2}"
      - { when: "has:power", text: "a ${power}" }
    style: body
    align: justify
    box: [1, 32, 38, 23]
    cases: [{ when: "is:back", align: right }]
  - { name: half, face: 2, text: "${name}${kind}${quick}", style: body, box: [25, 10, 14, 20] }
back:
  - { name: weave, fill: navy }
card_styles:
  full:
    extend: default
    without: [text, half, title]
    elements: [{ name: art, art: contain }]
finishes:
  rare:
    when: is:big
    coats:
      - { on: title, metal: gold, edge: black }
      - { on: [art, pips], shimmer: [red, blue], pattern: facets }
  foil:
    coats: [{ shimmer: [red, blue], pattern: glitter }]
symbols:
  R/B: R.svg
  X: R.svg
  "1": R.svg
