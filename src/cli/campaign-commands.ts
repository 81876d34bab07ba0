import { type Command, Option } from "commander";
import { PAPERS } from "../documents/paper.ts";
import { oneOf } from "./arguments.ts";
import type { Session } from "./session.ts";

/** The commands that start a campaign and follow it as it changes. */
export function addCampaignCommands(program: Command, session: Session): void {
  program
    .command("init")
    .description("start a campaign; with no option, on a terminal, it asks what you want")
    .argument("[dir]", "the folder for it (default: this one)")
    .addOption(new Option("--from <campaign>", "start with all of a shipped campaign").conflicts("game"))
    .option("--game <game>", "start with a base game alone")
    .option("--rules <ids>", "shipped rules to turn on, with commas between", (text) =>
      text.split(/[\s,]+/).filter(Boolean),
    )
    .option("--title <title>", "the booklet's title (default: the folder's name)")
    .action(async (folder, options) => (await import("./init.ts")).initCommand(folder, options, session));
  program
    .command("copy")
    .description("copy a shipped rule into your campaign, to reword it")
    .argument("<campaign>", "your campaign.yaml or its folder")
    .argument("<rule>", "the shipped rule's id")
    .action(async (source, id) => (await import("./copy.ts")).copyCommand(source, id, session));
  program
    .command("diff")
    .description("tell what changed between two versions of a campaign")
    .argument("<before>", "the older campaign")
    .argument("<after>", "the newer campaign")
    .option("--out <file>", "also write a one-page PDF for the players")
    .option("--paper <size>", "that page's size (default: letter)", oneOf(PAPERS))
    .option("--json", "print the changes as JSON")
    .action(async (before, after, options) => (await import("./diff.ts")).diffCommand(before, after, options, session));
}
