- { id: 1, name: Geai, text: "[[Parade 1]] é {R}" }
- id: 2
  translated_from: 5b0c19e2
  faces: [{ name: Anguille }, { name: Raie }]
