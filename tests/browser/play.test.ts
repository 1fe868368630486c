import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { bankroll, gameFolder, STARSHIP, succeed } from "../support/package.ts";

const folder = gameFolder();
const MAIN = resolve("dist/compiler/cli/main.js");
const secondsIn = (text: string) => Number(/([\d.]+) s/.exec(text)![1]);

/** Runs `play` with `statement` in force just after node-web-audio-api's native module loads. */
function playWith(statement: string) {
  const preload = join(folder, "preload.cjs");
  writeFileSync(
    preload,
    `const { dlopen } = process;
    process.dlopen = (native, path, ...rest) => {
      dlopen(native, path, ...rest);
      if (/node-web-audio-api/.test(path)) { ${statement} }
    };`,
  );
  const words = ["--require", preload, MAIN, "play", STARSHIP, "ui_click"];
  return spawnSync(process.execPath, words, { encoding: "utf8" });
}

describe("bankroll play", () => {
  test("performs cues in real time, for as long as they render", () => {
    const words = [STARSHIP, "weapon_fire", "--at", "0.5 post weapon_fire", "--seed", "3"];
    const rendered = secondsIn(succeed("render", ...words, "--out", join(folder, "out.wav")));
    const { status, stdout, stderr } = bankroll("play", ...words, "--silent");
    expect([status, stderr]).toEqual([0, ""]);
    expect(secondsIn(stdout)).toBeGreaterThan(rendered - 0.02);
    expect(secondsIn(stdout)).toBeLessThan(30);
  });

  test("stops at --seconds", () => {
    const words = [STARSHIP, "engine_start", "--seconds", "0.3", "--silent"];
    expect(succeed("play", ...words)).toBe("Played 0.30 s\n");
  });

  test("says when there is no device", () => {
    const { status, stderr } = playWith(`native.exports.AudioContext = function () {
      throw new Error("InvalidStateError - error while querying device output config: DeviceNotAvailable");
    };`);
    expect(stderr).toMatch(
      /error ERR_NO_AUDIO_DEVICE: No sound device.*NotAvailable.*bankroll render/,
    );
    expect(status).toBe(1);
  });

  test("says what to install when ALSA's library is missing", () => {
    const { status, stderr } = playWith(
      `throw new Error("libasound.so.2: cannot open shared object file");`,
    );
    expect(stderr).toMatch(/error ERR_NO_AUDIO_LIBRARY: .*Install libasound2/);
    expect(status).toBe(1);
  });
});
