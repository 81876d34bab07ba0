// `check` of one long file beside bare remark, and of files that hold ten times as much of one thing.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeBook } from "../book/files.mjs";
import { rulefold, worker } from "../commands.mjs";
import { race } from "../measure.mjs";
import { printRace } from "../report.mjs";

const FEW = 2000;
const table = (at) => `| Item | Cost |\n| --- | --- |\n| *Rope* ${at} | 1 gp |\n`;
const REPEATED = {
  quotations: (at) => `> Saying ${at} is *old*.\n\n`,
  lists: (at) => `List ${at}:\n\n- rope\n- oil\n\n`,
  "items of one list": (at) => `- Item ${at} is *new*.\n`,
  tables: (at) => `${table(at)}\n`,
  "rows of one table": (at) => (at === 0 ? table(at) : `| *Oil* ${at} | 2 gp |\n`),
};

function madeUpText(scratch) {
  const { markdown: folder } = writeBook(scratch, 600);
  const names = readdirSync(folder).filter((name) => name.endsWith(".md"));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

function coldCheck(name, path, cache) {
  const before = () => rmSync(cache, { recursive: true, force: true });
  return { name, command: rulefold("check", path), env: { RULEFOLD_CACHE: cache }, before };
}

async function longFile({ scratch, rounds, file }) {
  const text = file ? readFileSync(file, "utf8") : madeUpText(scratch);
  const [path, edited] = [join(scratch, "long.md"), join(scratch, "edited.md")];
  writeFileSync(path, text);
  const middle = text.indexOf(" the ", text.length / 2);
  let edits = 0;
  const results = await race(
    {
      bare: { name: "remark-parse with remark-gfm", command: worker("remark.mjs", path) },
      cold: coldCheck("check, cold", path, join(scratch, "cold")),
      edited: {
        name: "check, one word changed",
        command: rulefold("check", edited),
        env: { RULEFOLD_CACHE: join(scratch, "warm") },
        before: () => writeFileSync(edited, `${text.slice(0, middle)} ${++edits}${text.slice(middle)}`),
      },
    },
    rounds,
  );
  printRace(`One file of ${(Buffer.byteLength(text) / 1e6).toFixed(2)} MB`, results, results.bare);
  return { work: "cold check of a long file, to bare remark", value: results.cold.ms / results.bare.ms, atMost: 1.5 };
}

async function growth({ scratch, rounds }) {
  const contenders = {};
  for (const [kind, block] of Object.entries(REPEATED))
    for (const count of [FEW, FEW * 10]) {
      const name = `${count} ${kind}`;
      const path = join(scratch, `${name}.md`);
      writeFileSync(path, Array.from({ length: count }, (_, at) => block(at)).join(""));
      contenders[name] = coldCheck(name, path, join(scratch, "cold"));
    }
  const results = await race(contenders, rounds);
  printRace("Cold check of one thing repeated", results);
  return Object.keys(REPEATED).map((kind) => ({
    work: `ten times the ${kind}`,
    value: results[`${FEW * 10} ${kind}`].ms / results[`${FEW} ${kind}`].ms,
    atMost: 10,
  }));
}

export async function markdown(setting) {
  return [await longFile(setting), ...(await growth(setting))];
}
