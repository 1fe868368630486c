import { expect, test } from "vitest";
import { bundlers, gameFolder, writeEntry } from "../support/package.ts";

const folder = gameFolder();

test.each(["esbuild", "rollup"] as const)(
  "with %s, the profiler ships only if it is imported",
  async (name) => {
    const bundle = (names: string) =>
      bundlers[name](writeEntry(folder, name, `export { ${names} } from "bankroll";`));
    const [plain, profiled] = [await bundle("createAudio"), await bundle("createAudio, profile")];
    // One phrase from each thread.
    for (const phrase of ["has no child for", "fading"]) {
      expect(plain).not.toContain(phrase);
      expect(profiled).toContain(phrase);
    }
    expect(profiled).not.toContain("createElement");
  },
);
