import { expect, test } from "vitest";
import { read } from "../support/dialects.ts";

const brew = (renderer: string, text: string) => read(`\`\`\`metadata\nrenderer: ${renderer}\n\`\`\`\n${text}`);

test.each(["V3", "'v3'"])("the renderer %s needs no other sign", (renderer) => {
  expect(brew(renderer, "The 2^nd^").sketch).toBe("p(The 2<sup>nd</sup>)");
});

test("the legacy renderer reads none of v3's marks, and a warning says so", () => {
  expect(brew("legacy", "{{note 2^nd^}}")).toMatchObject({ sketch: "p({{note 2^nd^}})", messages: ["4 legacy-brew"] });
});

test("the GM's text is the GM's under either renderer", () => {
  expect(brew("legacy", "{{gm\nA trap.\n}}\n\nA door.").sketch).toBe("box:gm(p(A trap.)) p(A door.)");
});

test("a renderer that is named in code decides nothing", () => {
  expect(read("2^nd^\n\n```\nrenderer: V3\n```").sketch).toContain("2^nd^");
});
