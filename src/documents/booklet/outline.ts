import type { Manuscript } from "./manuscript.ts";

// No writer's text can pass for a mark, since HTML escapes `<` in text and `"` in attributes.
const markOf = (at: number): string => `<template data-text="${at}"></template>`;
const MARKS = /<template data-text="(\d+)"><\/template>/g;

/** A manuscript with a mark in place of each chapter's text, which is nearly all of its bulk. */
export function outlineOf(manuscript: Manuscript): { outline: Manuscript; texts: string[] } {
  const { chapters } = manuscript;
  return {
    outline: { ...manuscript, chapters: chapters.map((chapter, at) => ({ ...chapter, html: markOf(at) })) },
    texts: chapters.map(({ html }) => html),
  };
}

/** Puts the texts back into HTML that was made from an outline. */
export function withTexts(html: string, texts: readonly string[]): string {
  return html.replace(MARKS, (mark, at: string) => texts[Number(at)] ?? mark);
}
