title: Menu
fields:
  kind: { label: Type, values: { unit: Unité, spell: Sort } }
keywords:
  Ward: { name: Parade, reminder: "${n} ${name}" }
reminder_style: "<i>[${reminder}]</i>"
words:
  "a ${power}": "é ${power}"
