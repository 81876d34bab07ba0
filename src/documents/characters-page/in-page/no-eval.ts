import { config } from "zod";

// Zod would try to compile its schemas, which the page's policy forbids. This has to run before any is made.
config({ jitless: true });
