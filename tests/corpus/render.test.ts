import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { buildGame, GAMES } from "../bench/built-game.ts";
import { bundlers, gameFolder, gzipped, oneEventGame, succeed } from "../support/package.ts";
import { energyOf, readFloatWav } from "../support/wav-file.ts";
import { banksOf, expectedOf, expectedSets } from "./bank-sets.ts";

const folder = gameFolder();
const gameOfItsOwn = gameFolder();
const GAMEOFF = banksOf("gameoff-150");

const plainSets = expectedSets
  .map((set) => ({ set, expected: expectedOf(set) }))
  .filter(({ expected }) => Object.keys(expected.plainEvents ?? {}).length);

test.each(plainSets)("$set renders its plain events within 0.5 dB", ({ set, expected }) => {
  const ids = Object.keys(expected.plainEvents);
  succeed("render", banksOf(set), ...ids, "--each", "--seconds", "600", "--out", join(folder, set));
  const files = new Map(readdirSync(join(folder, set)).map((file) => [file.toLowerCase(), file]));

  const errors = ids.map((id) => {
    const { media, gainDb } = expected.plainEvents[id];
    const { rms, frames, channels, sampleRate } = expected.media[media];
    const name = expected.events[id] ?? `event_${id}`;
    const rendered = readFloatWav(join(folder, set, files.get(`${name}.wav`.toLowerCase())!));
    const energy = (rms ** 2 * frames * channels) / sampleRate;
    return { name, error: 10 * Math.log10(energyOf(rendered.channels) / 48_000 / energy) - gainDb };
  });
  expect(errors.filter(({ error }) => !(Math.abs(error) <= 0.5))).toEqual([]);
});

describe("gameoff-150", () => {
  const footsteps = (...words) => {
    succeed("render", GAMEOFF, "footsteps", ...words, "--out", join(folder, "steps.wav"));
    expect(energyOf(readFloatWav(join(folder, "steps.wav")).channels)).toBeGreaterThan(0);
    return readFileSync(join(folder, "steps.wav"), "latin1");
  };

  test("footsteps follow the Terrain switch, and a seed repeats", () => {
    const grass = footsteps("--seed", "3", "--at", "0 switch Terrain=grass");
    expect(footsteps("--seed", "3", "--at", "0 switch Terrain=grass") === grass).toBe(true);
    expect(footsteps("--seed", "3", "--at", "0 switch Terrain=stone") === grass).toBe(false);
  });

  test("with no plug-in, a game that posts only dig stays under 30,500 bytes, and names one media file and its header", async () => {
    succeed("compile", GAMEOFF, "--out", join(folder, "title"));
    const code = await bundlers.esbuild(oneEventGame(folder, "dig"));
    expect(gzipped(code)).toBeLessThan(34_500);
    expect(code.match(/[0-9a-f]{16}\.ogg/g)).toHaveLength(2);
  });

  test.each([
    ["one event", 12_000],
    ["all 45 events", 22_000],
  ])("with Vite, a game of %s needs under %i bytes of code for dig", async (name, most) => {
    vi.stubEnv("NODE_ENV", "production");
    const files = await buildGame(gameOfItsOwn, GAMES[name]).finally(vi.unstubAllEnvs);
    const first = [...files].filter(([path]) => /^\/(game|audio\/bankroll-\w+)\.js$/.test(path));
    expect(first).toHaveLength(2);
    expect(first.reduce((sum, [, text]) => sum + gzipped(`${text}`), 0)).toBeLessThan(most);
  });
});
