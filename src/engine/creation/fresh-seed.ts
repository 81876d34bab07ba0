import { seededRoller } from "../dice/roller.ts";
import { shortSeed } from "./chance.ts";

export function freshSeed(): string {
  return shortSeed(seededRoller(crypto.getRandomValues(new Uint32Array(4)).join()));
}
