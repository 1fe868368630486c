import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { assemble } from "./build/assemble.ts";
import { sourceUnits } from "./tests/support/source-units.ts";

const shared = { testTimeout: 180_000, hookTimeout: 300_000 };

export default defineConfig({
  plugins: [sourceUnits(), assemble],
  resolve: {
    alias: [
      { find: /^bankroll$/, replacement: resolve("runtime-kernel/host/index.ts") },
      { find: "bankroll/v2", replacement: resolve("runtime-kernel/link/v2.ts") },
      { find: "bankroll/node", replacement: resolve("runtime-kernel/node/index.ts") },
    ],
  },
  test: {
    ...shared,
    // Vitest keeps a core back by default, which halves the speed on two.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["tests/**/*.test.ts"],
          exclude: ["tests/corpus/**", "tests/browser/**"],
        },
      },
      { extends: true, test: { name: "corpus", include: ["tests/corpus/**/*.test.ts"] } },
      {
        extends: true,
        // Real-time audio needs a core to itself.
        test: { name: "browser", include: ["tests/browser/**/*.test.ts"], fileParallelism: false },
      },
    ],
  },
});
