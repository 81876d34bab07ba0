// npm runs this before packing, so no file of an older bundle is kept.
import { buildBundle } from "./bundle.mjs";

await buildBundle(0);
