import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { bankroll, scratchFolder, STARSHIP, succeed } from "../support/package.ts";
import { decibels, rms, sine } from "../support/rig.ts";
import { energyOf, readFloatWav } from "../support/wav-file.ts";

const folder = scratchFolder();

const contentsOf = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path, readFileSync(join(root, path), "latin1")]),
  );

describe("compile", () => {
  test("gives the committed output, from any folder, and then touches nothing", () => {
    cpSync(STARSHIP, join(folder, "moved"), { recursive: true });
    succeed("compile", join(folder, "moved"), "--out", join(folder, "out"));
    // The Ogg decoder is a copy from the package's build, so it is not committed.
    const committed = (path: string) =>
      Object.fromEntries(
        Object.entries(contentsOf(path)).filter(([file]) => !file.endsWith(".js")),
      );
    expect(committed(join(folder, "out"))).toEqual(committed("generated/starship"));
    expect(succeed("compile", STARSHIP, "--out", join(folder, "out"))).toContain(
      "0 written, 0 removed",
    );
  });

  test.each([
    ["missing", undefined, /Missing\.bnk: .*(not exist|no such)/i],
    [
      "truncated",
      readFileSync(join(STARSHIP, "Ship.bnk")).subarray(0, 5000),
      /Truncated\.bnk: .*(truncated|cut)/i,
    ],
    ["text", "This is no bank, though it is long enough to be one.", /Text\.bnk: .*not a .*bank/i],
  ])("a %s file is named with its cause, and the output stays", (name, content, message) => {
    const file = join(folder, `${name[0].toUpperCase()}${name.slice(1)}.bnk`);
    if (content) writeFileSync(file, content);
    cpSync("generated/starship", join(folder, name), { recursive: true });
    const { status, stderr } = bankroll("compile", file, "--out", join(folder, name));
    expect(status).toBe(1);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(contentsOf(join(folder, name))).toEqual(contentsOf("generated/starship"));
  });

  test("--strict makes a warning an error, and writes nothing", () => {
    const { status, stderr } = bankroll(
      "compile",
      join(STARSHIP, "Ship.bnk"),
      "--strict",
      "--out",
      join(folder, "strict"),
    );
    expect([status, existsSync(join(folder, "strict"))]).toEqual([1, false]);
    expect(stderr).toContain("error WARN_MISSING_BUS");
  });

  test("--bitrate shrinks PCM media, and keeps lengths and loop points", () => {
    const samples = sine(440, 44_100, 44_100).map((sample) => sample / 2);
    const spec = { events: { hum: { samples, loopPoints: { start: 1001, end: 40_003 } } } };
    saveFiles(writeTitle(spec), join(folder, "pcm"));
    succeed("compile", join(folder, "pcm"), "--bitrate", "32", "--out", join(folder, "opus"));
    const [file] = readdirSync(join(folder, "opus/media"));
    expect(statSync(join(folder, "opus/media", file)).size).toBeLessThan(8000);
    expect(readFileSync(join(folder, "opus/banks/Main.ts"), "utf8")).toMatch(
      /frames: 44100,[^}]*loop: \[1001, 40003\]/,
    );
  });
});

describe("render", () => {
  const render = (name, ...words) => {
    succeed("render", STARSHIP, ...words, "--out", join(folder, `${name}.wav`));
    return readFloatWav(join(folder, `${name}.wav`));
  };

  test("cues at 0 come before the listed events, and later ones land on their frame", () => {
    const small = render("small", "weapon_fire");
    const large = render("large", "WEAPON_FIRE", "--at", "0 switch ship_size=large");
    expect([small.sampleRate, small.channels.length]).toEqual([48_000, 2]);
    expect(large.channels[0].length / small.channels[0].length).toBeCloseTo(0.75 / 0.35, 1);
    const [late] = render("late", "--at", "0.501 post weapon_fire").channels;
    expect(energyOf([late.subarray(0, 24_048)])).toBe(0);
    expect(late.subarray(24_048, 25_048)).toEqual(small.channels[0].subarray(0, 1000));
  });

  test("an endless event ends at --seconds, and a parameter reaches it", () => {
    const [idle] = render("idle", "engine_start", "--seconds", "1.5").channels;
    const [full] = render(
      "full",
      "engine_start",
      "--seconds",
      "1.5",
      "--at",
      "0 parameter throttle=1",
    ).channels;
    expect(idle.length).toBe(72_000);
    expect(decibels(rms(full) / rms(idle))).toBeGreaterThan(3);
  });

  test("an unknown name lists the known ones", () => {
    const { status, stderr } = bankroll(
      "render",
      STARSHIP,
      "weapon",
      "--out",
      join(folder, "none.wav"),
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/no event "weapon".*weapon_fire/);
  });
});

test.each([
  [["frobnicate"]],
  [["compile", STARSHIP]],
  [["compile", STARSHIP, "--out", "x", "--codec", "lossless", "--bitrate", "64"]],
  [["render", STARSHIP, "--out", "x.wav"]],
  [["render", STARSHIP, "ui_click", "--out", "x.wav", "--at", "soon post ui_click"]],
  [["render", STARSHIP, "ui_click", "--out", "x.wav", "--seconds", "-1"]],
])("bad usage exits with 2: %j", (words) => {
  expect(bankroll(...words).status).toBe(2);
});

test.each(["compile", "inspect", "extract", "render"])("%s has help", (command) => {
  expect(succeed(command, "--help")).toContain(`Usage: bankroll ${command}`);
});
