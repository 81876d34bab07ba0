import { expect, onTestFinished, test } from "vitest";
import { folderOf } from "../support/campaign.ts";
import { run } from "../support/cli.ts";
import { commandsOf, fencesOf, follow, PAGES, textOf } from "./pages.ts";

/** One looks at the machine, and the other never ends. */
const NOT_RUN = ["browser", "serve"];

const withCommands = PAGES.filter((page) => /^\s*\$ rulefold /m.test(textOf(page)));
const tidy = (text) => text.replace(/ +$/gm, "").replaceAll("\\", "/").trimEnd();

/** A … in the shown output stands for whatever the page leaves out. */
function shortenedAs(shown, output) {
  const kept = shown.split("…").map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  return new RegExp(`^${kept.join(".*?")}$`, "s").test(output) ? shown : output;
}

test.each(withCommands)("a reader who follows %s sees what it shows", async (page) => {
  // The reader's folder is the working directory, so that messages name files as the page does and builds land there.
  const folder = folderOf({});
  const home = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(home));

  let found = 0;
  for (const fence of fencesOf(textOf(page))) {
    if (fence.action) follow(fence, folder);
    for (const { command, args, shown } of fence.lang === "console" ? commandsOf(fence.text) : []) {
      found += 1;
      if (NOT_RUN.includes(args[0])) continue;
      const { code, stdout, stderr } = await run(...args);
      const where = `${page}:${fence.line}: ${command}\n${stderr}`;
      expect.soft(code, where).toBe(/\berror: /.test(shown) ? 1 : 0);
      if (shown) expect.soft(shortenedAs(tidy(shown), tidy(stdout + stderr)), where).toBe(tidy(shown));
    }
  }
  expect(found, "every command is in a console fence").toBe(textOf(page).match(/^\s*\$ rulefold /gm).length);
});
