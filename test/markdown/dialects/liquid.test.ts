import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["front matter is filled in", "---\ntitle: Keep\n---\nThe {{ page.title }}", "p(The Keep)", []],
  [
    "links lose their Liquid",
    "[a]({{ site.baseurl }}/a.md) [b]({% link b.md %}) [c]({{ '/c' | relative_url }})",
    "p(link[/a.md](a) link[/b.md](b) link[/c](c))",
    [],
  ],
  ["text between tags is kept", "A\n\n{% if x %}B{% endif %}", "p(A) p(B)", ["3 not-run"]],
  ["raw text is printed", "{% raw %}{{ page.x }}{% endraw %}", "p({{ page.x }})", []],
  ["highlight is code", "{% highlight sh %}\nls\n{% endhighlight %}", "code(ls)", []],
  ["other braces stay", "Dear {{name}}, take {1, 2}", "p(Dear {{name}}, take {1, 2})", []],
])("%s", (_name, text, sketch, messages) => {
  expect(read(text)).toMatchObject({ sketch, messages });
});
