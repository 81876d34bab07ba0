// Prints the figures as Markdown tables.

const figure = (number) => Number(number.toPrecision(3)).toLocaleString("en");
const time = (ms) => (ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`);

function printTable(title, rows) {
  const widths = rows[0].map((_, at) => Math.max(3, ...rows.map((row) => row[at].length)));
  const line = (cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`;
  const [head, ...body] = rows;
  console.log([`\n## ${title}\n`, ...[head, widths.map((width) => "-".repeat(width)), ...body].map(line)].join("\n"));
}

/** Each ratio is to the median of `base`. */
export function printRace(title, results, base) {
  printTable(title, [
    ["", "median", "range", "ratio", "peak memory", "made"],
    ...Object.values(results).map(({ name, ms, times, bytes, made = "" }) => [
      name,
      time(ms),
      `${time(Math.min(...times))} to ${time(Math.max(...times))}`,
      base ? `${figure(ms / base.ms)}×` : "",
      bytes ? `${figure(bytes / 1e6)} MB` : "",
      made,
    ]),
  ]);
}

/** A target has its `work`, a `value` with its `unit`, and an `atMost` or `atLeast`. Without a value it was skipped. */
export function printTargets(targets) {
  printTable("Targets", [
    ["work", "target", "measured", ""],
    ...targets.map(({ work, value, unit = "×", atMost, atLeast }) => [
      work,
      atMost ? `at most ${atMost}${unit}` : `at least ${atLeast}${unit}`,
      ...(value > 0
        ? [`${figure(value)}${unit}`, value <= atMost || value >= atLeast ? "met" : "MISSED"]
        : ["", "skipped"]),
    ]),
  ]);
}
