# Names that are keywords, that collide, or that no identifier can hold.
fields:
  type:
    type: enum
    values:
      self: "say \"hi\"\nand \\ go"
      none: "*/ <b> & ``` «game» \u202e 😀"
      2nd: Second
      +1/+1: Plus
      -1/-1: Minus
      "?": What
      a.b: Dot
      a/b: Slash
      火: Fire
      Élan: Élan
      a.l.l: All
  self: integer
  bind: boolean
  fields: { type: flags, values: [none, all, count, names, "1", class] }
  option: { type: list, values: [some, ok] }
  result: { type: set, values: [err] }
  type count: { type: enum, values: [x] }
  awkward: { type: enum, values: [awkward] }
  stat: stat
  card: text
  clone: rich text
  équipe: list
  力: integer
  name2: { type: enum, values: [x] }
  label: { type: enum, values: [x] }
  system: { type: enum, values: [x] }
  to string: text
  get type: text
  new: text
  mismatch: { type: flags, values: [x] }
