import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["a comment goes, across paragraphs too", "One %%two\n\nthree%% four", "p(One  four)", []],
  ["a comment's line does not end a secret", "> [!gm]\n> One\n%% aside %%\n> Two", "box:gm(p(One⏎Two))", []],
  [
    "marks in code stay",
    "`%% a %%`\n\n```\n%% b %%\n```\n\n    %% c %%",
    "p(code(%% a %%)) code(%% b %%) code(%% c %%)",
    [],
  ],
  ["percentile dice open nothing", "Roll d%% or d%%", "p(Roll d%% or d%%)", []],
  ["a style sheet goes", "<style>\na {}\n\nb {}\n</style>\nText", "p(Text)", []],
  ["an open comment is reported", "Text\n\n%% oops", "p(Text) p(%% oops)", ["3 open-comment"]],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
