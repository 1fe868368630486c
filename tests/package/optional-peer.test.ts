import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { installPackage } from "../support/installed.ts";
import { scratchFolder } from "../support/package.ts";

const game = scratchFolder();

test("without its optional peer, play says what to install", () => {
  installPackage(game, []);
  const home = "node_modules/bankroll";
  const words = ["play", `${home}/templates/library/library.json`, "footstep", "--silent"];
  const { status, stderr } = spawnSync(
    process.execPath,
    [`${home}/dist/compiler/cli/main.js`, ...words],
    {
      cwd: game,
      encoding: "utf8",
    },
  );
  expect(stderr).toMatch(/ERR_NO_AUDIO_LIBRARY: .*npm install node-web-audio-api/);
  expect(status).toBe(1);
});
