// The package's build rolls these up into the one file of declarations that `--format js` ships.
export * from "../index.ts";
export type { Finder, LazyFinder, ValueFinder } from "../../link/lookup/finders.ts";
export type { AudioWithNames, Bridge, EmitterWithNames, NamedCalls } from "./index.ts";
