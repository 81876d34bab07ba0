import type { BookletView } from "./view.ts";

// No writer's text can pass for a mark, since HTML escapes `<` in text and `"` in attributes.
const markOf = (at: number): string => `<template data-text="${at}"></template>`;
const MARKS = /<template data-text="(\d+)"><\/template>/g;

/** A view with a mark in place of each chapter's text, which is nearly all of its bulk. */
export function outlineOf(view: BookletView): { outline: BookletView; texts: string[] } {
  const { chapters } = view;
  return {
    outline: { ...view, chapters: chapters.map((chapter, at) => ({ ...chapter, html: markOf(at) })) },
    texts: chapters.map(({ html }) => html),
  };
}

/** Puts the texts back into HTML that was made from an outline. */
export function withTexts(html: string, texts: readonly string[]): string {
  return html.replace(MARKS, (mark, at: string) => texts[Number(at)] ?? mark);
}
