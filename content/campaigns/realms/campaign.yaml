format: 1
title: Adventures in the Realms
subtitle: House rules for many peoples and bold fighting
language: en-GB
game: labyrinth-lord
introduction: ./introduction.md
outline:
  - Characters
  - Peoples
  - Adventuring
  - Combat
  - Magic
  - Death and recovery
rules:
  - realms-peoples
  - custom-race-classes
credits: ./credits.md
