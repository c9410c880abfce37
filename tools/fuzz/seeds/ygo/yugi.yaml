konami_id: 4
password:
fake_password: 12
name:
  en: Moth
  fr: Mite
  ja: <ruby>蛾<rt>が</rt></ruby>
text:
  en: Fly.''
  fr: Vole.
card_type: Monster
monster_type_line: Insect / Pendulum / Tuner
pendulum_scale: 3
pendulum_effect: { en: Swing., ja: 揺 }
attribute: WIND
level: 1
atk: '?'
def: 0
