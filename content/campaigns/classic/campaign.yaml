format: 1
title: The Old-School Toolbox
subtitle: House rules and options for classic play
language: en-GB
game: classic-bx
introduction: ./introduction.md
outline:
  - Characters
  - Skills and checks
  - Combat
  - Magic
rules:
  - combat-manoeuvres
  - weapon-breaking
credits: ./credits.md
