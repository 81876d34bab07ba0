// Pregens: fillable, a file each, beside pdf-lib; and flat, all in one file.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describePdf, rulefold, worker } from "../commands.mjs";
import { race, run } from "../measure.mjs";
import { printRace } from "../report.mjs";

const CAMPAIGN = "realms";
const FILLABLE = "500";
const [FEW, MANY] = [100, 1000];

async function raceFillable(at, env, rounds) {
  await run(worker("sheets-rulefold.mjs", CAMPAIGN, FILLABLE, at("prepared"), "--prepare"), env);
  const contender = (name, folder, command) => ({
    name,
    command,
    env,
    check: async () => `${readdirSync(at(folder)).length} files of ${await describePdf(at(`${folder}/0.pdf`))}`,
  });
  const own = (name, folder, ...flags) =>
    contender(name, folder, worker("sheets-rulefold.mjs", CAMPAIGN, FILLABLE, at(folder), ...flags));
  const peer = (name, mode) =>
    contender(name, mode, worker("sheets-pdf-lib.mjs", at("prepared"), FILLABLE, at(mode), mode));
  const results = await race(
    {
      ours: own("Rulefold", "ours", "--given", at("prepared")),
      rolling: own("Rulefold, rolling the characters too", "rolling"),
      drawn: peer("pdf-lib", "drawn"),
      undrawn: peer("pdf-lib, leaving the viewer to draw the values", "undrawn"),
    },
    rounds,
  );
  printRace(`${FILLABLE} fillable pregens, a file each`, results, results.ours);
  return results;
}

async function raceFlat(at, env, rounds) {
  const flat = (count) => ({
    name: `${count} characters`,
    command: rulefold("pregen", CAMPAIGN, "--count", `${count}`, "--seed", "a", "--flat", "--out", at(`${count}.pdf`)),
    env,
    check: () => describePdf(at(`${count}.pdf`)),
  });
  // This leaves the printed blank in the cache.
  await run(flat(1).command, env);
  const results = await race({ few: flat(FEW), many: flat(MANY) }, rounds);
  printRace("Flat pregens in one file", results, results.few);
  return results;
}

export async function sheets({ scratch, rounds }) {
  const at = (name) => join(scratch, name);
  const env = { RULEFOLD_CACHE: at("cache") };
  const { ours, drawn } = await raceFillable(at, env, rounds);
  const { few, many } = await raceFlat(at, env, rounds);
  return [
    { work: "rate of fillable pregens, to pdf-lib's", value: drawn.ms / ours.ms, atLeast: 4 },
    { work: `time of ${MANY} flat pregens, to ${FEW}`, value: many.ms / few.ms, atMost: MANY / FEW },
    { work: "size of a flat pregen", value: statSync(at(`${MANY}.pdf`)).size / MANY / 1000, unit: " KB", atMost: 6 },
  ];
}
