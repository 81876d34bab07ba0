import type { Browser } from "puppeteer-core";
import { type OpenProof, openProof } from "../../../platform/chromium/print.ts";
import { describeUnits, resetFrame, type UnitKind } from "../in-page/units.ts";
import type { Copy } from "./copy.ts";
import { type Frame, loadFrame } from "./frame.ts";

/** A proof that holds a frame, for parts to be fitted in. The name is a printer's, for the table where pages are made up. */
export interface Stone {
  readonly proof: OpenProof;
  /** The hash of its frame. */
  readonly frame?: string;
  readonly kinds: readonly UnitKind[];
}

/** Loading the fonts takes longer than fitting a chapter, so each browser keeps a stone open for its next booklet. */
const idle = new WeakMap<Browser, Stone>();

export async function takeStone(browser: Browser): Promise<Stone> {
  const kept = idle.get(browser);
  idle.delete(browser);
  return kept ?? { proof: await openProof(browser), kinds: [] };
}

/** The stone with this frame on it. The one given may be closed. */
export async function withFrame(
  browser: Browser,
  stone: Stone,
  copy: Copy,
  framing: Frame | Promise<Frame>,
): Promise<Stone> {
  if (stone.frame !== undefined && stone.frame === (await framing).hash) return stone;
  if (stone.frame !== undefined) void stone.proof.close();
  const proof = stone.frame === undefined ? stone.proof : await openProof(browser);
  const frame = await loadFrame(proof, copy, framing);
  await proof.run(resetFrame, undefined);
  return { proof, frame: frame.hash, kinds: await proof.run(describeUnits, undefined) };
}

export function giveBack(browser: Browser, stone: Stone): void {
  void idle.get(browser)?.proof.close();
  idle.set(browser, stone);
}
