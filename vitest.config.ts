import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { assemble } from "./build/assemble.ts";
import { sourceUnits } from "./tests/support/source-units.ts";

const SLOW = [
  // They install the package, or run bundlers, servers or tsc.
  "tests/package/**/*.test.ts",
  "tests/compatibility/{api,frozen}.test.ts",
  "tests/compiler/audition/server.test.ts",
  "tests/docs/examples.test.ts",
  "tests/integration/dialogue-types.test.ts",
  // They soak or fuzz.
  "tests/{properties,soak}/**/*.test.ts",
  "tests/compiler/read/media/index.test.ts",
  // They mock modules, so cannot share them with other files.
  "tests/compiler/cli/result-files.test.ts",
  "tests/compiler/emit/shared-folder.test.ts",
  "tests/integration/interrupted-compile.test.ts",
];
const CORPUS = "tests/corpus/**/*.test.ts";
const BROWSER = "tests/browser/**/*.test.ts";
/** They mostly build or wait, and hold on a busy machine. */
const BROWSER_SHARING = [
  "tests/browser/{any-game,bundlers,heavy-code,midi,network,next,packs,regeneration}.test.ts",
  "tests/browser/{audition,audition-inputs,audition-scene,simd,worklet}.test.ts",
];

/** Vitest starts the largest files first, and this small one takes minutes. */
const LONGEST = "tests/corpus/install.test.ts";

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (moduleId.endsWith(LONGEST) ? 0 : 1);
    return (await super.sort(files)).sort((left, right) => rank(left) - rank(right));
  }
}

export default defineConfig({
  plugins: [sourceUnits(), assemble],
  resolve: {
    alias: [
      { find: /^bankroll$/, replacement: resolve("runtime-kernel/host/index.ts") },
      { find: "bankroll/v2", replacement: resolve("runtime-kernel/link/v2.ts") },
      { find: "bankroll/internal", replacement: resolve("runtime-kernel/host/bundled/index.ts") },
      { find: "bankroll/node", replacement: resolve("runtime-kernel/node/index.ts") },
    ],
  },
  test: {
    testTimeout: 180_000,
    hookTimeout: 300_000,
    // Vitest keeps a core back by default, which halves the speed on two.
    maxWorkers: "100%",
    // TypeScript and Rollup make much short-lived garbage.
    execArgv: ["--max-semi-space-size=64"],
    // No test sees what another left. Those of the cache turn it on, in folders of their own.
    env: { BANKROLL_CACHE: "off" },
    sequence: { sequencer: LongestFirst },
    experimental: { fsModuleCache: true },
    projects: [
      {
        name: "node",
        include: ["tests/**/*.test.ts"],
        exclude: [...SLOW, CORPUS, BROWSER],
        // Loading the compiler takes longer than most files' tests, so a worker does it once.
        isolate: false,
        setupFiles: ["tests/support/restore-globals.ts"],
      },
      { name: "slow", include: SLOW },
      { name: "corpus", include: [CORPUS] },
      { name: "browser-sharing", include: BROWSER_SHARING },
      // Real-time audio needs a core to itself.
      { name: "browser", include: [BROWSER], exclude: BROWSER_SHARING, fileParallelism: false },
    ].map((test) => ({ extends: true, test })),
  },
});
