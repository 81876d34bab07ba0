import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["{{< hint warning >}}\nMind **the** bog.\n{{< /hint >}}", "box:warning(p(Mind b(the) bog.))", []],
  ['{{% details "Why" %}}\nSpeed.\n{{% /details %}}', "box:note[Why](p(Speed.))", []],
  ['{{< figure src="a b.png" caption="The ford" >}}', "p(image[a b.png](The ford))", []],
  ['[Bogs]({{< relref "bogs.md" >}})', "p(link[bogs.md](Bogs))", []],
  ["A\n\n{{< columns >}}\nB\n{{< /columns >}}", "p(A) p(B)", ["3 not-run"]],
  ["`{{< gm >}}`", "p(code({{< gm >}}))", []],
])("%j", (text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
