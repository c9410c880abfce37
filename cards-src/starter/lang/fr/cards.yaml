# `cardpress fix` writes each `translated_from`, by which a build tells that the English has changed.
- id: 1
  translated_from: 84b19af7
  name: Esquif du port
  text: Quand ${name} arrive, piochez une carte.
  flavor: Premier parti, dernier rentré, jamais au sec.

- id: 2
  translated_from: 412a69bf
  name: Veilleuse
  text: |
    Abri 2
    [[Le Dernier Feu]] vous coûte 1 {lamp} de moins.

- id: 3
  translated_from: 312d2167
  name: Le Dernier Feu
  text: |
    Flambée 2
    Vos alliés {tide} ont +1 {might}.
  flavor: Au-delà, les cartes marines ne font que supposer.

- id: 4
  translated_from: 1f84e691
  name: Baleine dos-de-lune
  text: Quand ${name} arrive, renvoyez un lieu dans la main de son propriétaire.
  flavor: Deux fois déjà, on l’a prise pour une île.

# A text that is only keywords needs no translation.
- id: 5
  translated_from: ae6064b4
  name: Héron des brumes
  flavor: Il est sur le point de bouger depuis mardi.

- id: 6
  translated_from: 9a2e5f8a
  name: Combe aux lumerolles
  flavor: Ici, personne n’a jamais acheté de bougie.

- id: 7
  translated_from: 9ae98005
  name: Doyenne des chouettes
  text: |
    Essor, Abri 1
    Au crépuscule, regardez le dessus d’une pioche.
  flavor: Elle ne pose jamais qu’une seule question.

- id: 8
  translated_from: e3c6d7fd
  name: L’Éveil des pierres
  text: Piochez une carte pour chacun de vos lieux {grove}.
  flavor: "Comptez-les la nuit : il y en a une de plus."

- id: 9
  translated_from: f49e43cb
  name: Renard des cendres
  text: Tant que vous avez [[#10]], ${name} a +2 {might} et ne peut pas être bloqué.
  flavor: Suivez sa trace là où le givre a fondu.

- id: 10
  translated_from: b907c934
  name: Mont Amadou
  text: |
    Flambée 3
    À l’aube, chaque allié perd 1 {might}.
  flavor: Toutes les lampes des îles lui doivent leur flamme.

- id: 11
  translated_from: 6bcf01ca
  name: Nuit des lanternes
  text: Gagnez 1 {lamp} pour chacun de vos alliés.
  flavor: Une pour chaque bateau encore en mer.

- id: 12
  translated_from: f017740f
  name: Étoile filante
  text: Défaussez un allié ayant 4 {might} ou moins, puis piochez une carte.
  flavor: Faites vite un vœu, puis reculez.
