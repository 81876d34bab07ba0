import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["another program's template stays", "On {{date:YYYY}}", "p(On {{date:YYYY}})", []],
  [
    "blocks nest",
    "{{wide\n{{note\n##### Tides\n- high\n}}\nAfter\n}}",
    "box:note[Tides](list(li(p(high)))) p(After)",
    [],
  ],
  ["a descriptive block is read aloud", "{{descriptive\nFog.\n}}", "box:read-aloud(p(Fog.))", []],
  [
    "spans and styles leave their text",
    "{{pageNumber,auto}}\n\nA {{color:red,pen big {{x bad}}}} *eel*{color:blue}",
    "p(A big bad i(eel))",
    [],
  ],
  ["feet and contents go", "{{footnote Part 1}}\n{{toc\n- [a](#p1)\n}}\nText", "p(Text)", []],
  [
    "a live value is left alone",
    "{{pageNumber,auto}}\n\n`{bonus}` and `{{x}}`",
    "p(code({bonus}) and code({{x}}))",
    [],
  ],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});

test("a picture's credit is no section, and a watermark is no text", () => {
  const text = "{{artist,top:9px\n##### The bog\nAnn\n}}\n\n{{watermark Draft}}";
  expect(read(text).sketch).toBe("p(b(The bog)\nAnn)");
});
