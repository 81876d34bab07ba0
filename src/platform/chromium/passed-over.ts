import { channel } from "node:diagnostics_channel";

/** Carries a sentence for each browser that could not be used when another could. A browser may be started far from any report. */
export const passedOver = channel("rulefold:browser-passed-over");
