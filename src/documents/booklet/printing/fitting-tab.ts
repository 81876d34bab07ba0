import type { Browser } from "puppeteer-core";
import { type OpenTab, openTab } from "../../../platform/chromium/print.ts";
import { describeUnits, resetFrame, type UnitKind } from "../in-page/units.ts";
import { type Frame, loadFrame } from "./frame.ts";
import type { PrintInput } from "./input.ts";

/** A tab that holds a frame, for parts to be fitted in. */
export interface FittingTab {
  readonly tab: OpenTab;
  /** The hash of its frame. */
  readonly frame?: string;
  readonly kinds: readonly UnitKind[];
}

/** Loading the fonts takes longer than fitting a chapter, so each browser keeps a tab open for its next booklet. */
const idle = new WeakMap<Browser, FittingTab>();

export async function takeFittingTab(browser: Browser): Promise<FittingTab> {
  const kept = idle.get(browser);
  idle.delete(browser);
  return kept ?? { tab: await openTab(browser), kinds: [] };
}

/** The tab with this frame on it. The one given may be closed. */
export async function withFrame(
  browser: Browser,
  fitting: FittingTab,
  input: PrintInput,
  framing: Frame | Promise<Frame>,
): Promise<FittingTab> {
  if (fitting.frame !== undefined && fitting.frame === (await framing).hash) return fitting;
  if (fitting.frame !== undefined) void fitting.tab.close();
  const tab = fitting.frame === undefined ? fitting.tab : await openTab(browser);
  const frame = await loadFrame(tab, input, framing);
  await tab.run(resetFrame, undefined);
  return { tab, frame: frame.hash, kinds: await tab.run(describeUnits, undefined) };
}

export function giveBack(browser: Browser, fitting: FittingTab): void {
  void idle.get(browser)?.tab.close();
  idle.set(browser, fitting);
}
