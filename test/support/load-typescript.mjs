// Node's hook for loading src/. tsx will not do: it puts calls to a helper of its own in functions that we send to a page.
import { readFileSync } from "node:fs";
import { transform } from "esbuild";

export async function load(url, context, next) {
  if (!url.endsWith(".ts")) return next(url, context);
  const options = { loader: "ts", target: "node20", sourcefile: url, sourcemap: "inline", sourcesContent: false };
  const { code } = await transform(readFileSync(new URL(url), "utf8"), options);
  return { format: "module", source: code, shortCircuit: true };
}
