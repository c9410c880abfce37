# The French for the words of game.yaml and of the layout.
title: Les Îles aux lanternes
fields:
  kind: { label: Type, values: { ally: Allié, place: Lieu, omen: Présage } }
  realm: { label: Domaine, values: { tide: Marée, grove: Bosquet, ember: Braise } }
  cost: { label: Coût }
  might: { label: Force }
  rarity: { label: Rareté, values: { common: Commune, rare: Rare } }
  text: { label: Texte }
  flavor: { label: Ambiance }
  art: { label: Illustration }
keywords:
  Soar:
    name: Essor
    translated_from: 0ce5b8d5
    reminder: Seuls les alliés avec l’essor peuvent bloquer ${name}.
  Shelter:
    name: Abri
    translated_from: f76d8d42
    reminder: Payez ${amount} {lamp} de plus pour cibler ${name}.
  Kindle:
    name: Flambée
    translated_from: f4f9f54e
    reminder: Au crépuscule, gagnez ${amount} {lamp}.
# Each key is a whole text of the layout.
words:
  "Lamplight Isles · ${id|pad:3}": "Les Îles aux lanternes · ${id|pad:3}"
