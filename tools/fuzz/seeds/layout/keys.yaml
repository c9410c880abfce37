size: [40, 56]
max_width: 16
print: [2.5in, 8.8cm]
substitute: { ●: o }
fonts:
  own: { regular: sans, bold: sans, fallback: [sans] }
languages:
  fr: { characters: é, styles: { body: { leading: 1.2 } } }
symbols:
  R: { height: 1.1, drop: 0.2, margin: 0.1 }
styles:
  body: { font: sans, size: 6, leading: 1, tracking: 0.1, paragraph_gap: 0.5, ruby_size: 0.4 }
  head: { extend: body, fit: shrink, min_squeeze: 0.7, valign: bottom, align: center }
elements:
  - { image: frames/unit.svg, fit: contain, tint: red }
  - { repeat: power, image: "frames/${kind}.svg", box: [0, 0, 4, 4] }
  - { art: contain, field: art, box: [-10, 0, 60, 30] }
  - { name: text, text: "${text}${color|symbol}${tags}${mate}", style: body }
  - { text: "${name}", style: head, box: [0, 0, 40, 9] }
finishes:
  foil:
    coats: [{ shimmer: rainbow, pattern: lines, strength: 1, width: 9, angle: -80 }]
