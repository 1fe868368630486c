import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readWem } from "../../compiler/read/media/index.ts";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { CORPUS } from "../support/package.ts";
import { audioOf } from "../support/wem-samples.ts";
import { adpcmWem, opusWem, pcmWem, sine } from "../support/wem.ts";
import { BREAK_OGG, IMPORT, useGame } from "./game.ts";

/** Stereo Vorbis that Wwise made, as Chromium refuses the tests' own. */
function realVorbis(fits: (seconds: number) => boolean) {
  const folder = join(CORPUS, "gameoff-150/banks");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!/\.(bnk|wem)$/.test(name)) continue;
    const bytes = readFileSync(join(folder, name));
    for (let at = bytes.indexOf("RIFF"); at >= 0; at = bytes.indexOf("RIFF", at + 4)) {
      const wem = bytes.subarray(at, at + 8 + bytes.readUInt32LE(at + 4));
      const read = readWem(wem, name);
      if (read.kind !== "audio") continue;
      const { codec, channels, frames, sampleRate } = read.audio.shape;
      if (codec === "vorbis" && channels === 2 && fits(frames / sampleRate)) return wem;
    }
  }
  throw new Error("The corpus has no such media.");
}

const tones = (seconds) => [sine(441, 0.5, seconds * 48_000), sine(333, 0.5, seconds * 48_000)];
const blocks = (seconds) => Array.from({ length: seconds * 1500 }, (_, n) => [n, n % 61, 20, 0]);
const wems = {
  vorbis_long: realVorbis((seconds) => seconds > 10),
  vorbis_short: realVorbis((seconds) => seconds < 10),
  opus_long: opusWem([tones(11)]),
  opus_short: opusWem([tones(0.5)]),
  pcm_long: pcmWem(tones(11), 16),
  pcm_short: pcmWem(tones(0.5), 16),
  float_long: pcmWem(tones(11), 32),
  adpcm_long: adpcmWem("ima", 2, blocks(11), 0x3b),
};
const names = Object.keys(wems);

async function build(game, flags: string[], conditions: string[] = []) {
  // Each sound's length stands for its name, until its file is swapped for the real one.
  const sounds = names.map((name, index) => [
    name,
    {
      name: `${name}_sound`,
      samples: new Float32Array(100 + index),
      storage: "streamed",
      loops: 2,
    },
  ]);
  const edit = (files) => {
    for (const path of Object.keys(files).filter((file) => file.endsWith(".wem"))) {
      files[path] = wems[names[audioOf(files[path]).shape.frames - 100]];
    }
  };
  await game.build({ events: Object.fromEntries(sounds) }, { flags, conditions, edit });
  for (const [name, wem] of Object.entries(wems)) {
    writeFileSync(join(game.folder, name), (await audioOf(wem).decode()).channels[0]);
  }
}

/** Renders each sound's two passes, and compares them with its whole file, decoded in Node. */
const errorsOf = (some: string[], options = {}) => `
  function largestError(samples, whole) {
    let most = 0;
    for (let at = 0; at < samples.length; at++) most = Math.max(most, Math.abs(samples[at] - whole[at % whole.length]));
    return most;
  }
  const errors = {};
  for (const name of ${JSON.stringify(some)}) {
    const whole = new Float32Array(await (await fetch("/" + name)).arrayBuffer());
    const samples = await game.render(Events[name], whole.length * 2, ${JSON.stringify(options)}, sourceOf(Events[name]).sampleRate);
    errors[name] = largestError(samples, whole);
  }`;

const plain = useGame();
const withFallback = useGame();
const strict = useGame();
beforeAll(async () => {
  await build(plain, []);
  await build(withFallback, ["--fallback", "flac"]);
  await build(strict, ["--worklet-files"], ["bankroll-files"]);
});

function expectWhole({ errors, diagnostics }) {
  expect(diagnostics).toEqual([]);
  for (const [name, error] of Object.entries(errors)) {
    expect.soft(error, name).toBeLessThan(name.startsWith("opus") ? 1e-3 : 1e-4);
  }
}

test("a title compiled without the flag has no fallback", () => {
  expect(readFileSync(join(plain.folder, "game.js"), "utf8")).not.toContain("T2dnUw");
  expect(readFileSync(join(withFallback.folder, "game.js"), "utf8")).toContain("T2dnUw");
});

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);
  const fetched = (site, extension) => site.requests.filter((path) => path.endsWith(extension));
  const decodersFrom = (site) => site.requests.filter((path) => path.includes("/ogg-"));

  test("chunks and loops join without a gap, in every codec", async () => {
    const script = `${IMPORT} ${errorsOf(names)} return { errors, diagnostics };`;
    const site = await plain.serve();
    expectWhole(await run(site, script));
    expect(decodersFrom(site)).toEqual([]);
  });

  test("the fallback plays when Ogg fails, and only then", async () => {
    const script = `${IMPORT} ${errorsOf(["vorbis_long", "opus_short"])} return { errors, diagnostics };`;
    const [old, modern] = [await withFallback.serve(), await withFallback.serve()];
    expectWhole(await run(old, BREAK_OGG + script));
    expectWhole(await run(modern, script));
    expect([fetched(old, ".ogg"), fetched(modern, ".flac"), decodersFrom(old)]).toEqual([
      [],
      [],
      [],
    ]);
  });

  const OGG = names.filter((sound) => /vorbis|opus/.test(sound));

  test("without Ogg, Vorbis and Opus play by default, each through its own decoder", async () => {
    const site = await plain.serve();
    // Another origin, as a CDN is.
    const media = await plain.serve({ "access-control-allow-origin": "*" });
    const errors = errorsOf(OGG, { mediaUrl: `${media.url}/title/media` });
    expectWhole(
      await run(site, `${BREAK_OGG} ${IMPORT} ${errors} return { errors, diagnostics };`),
    );
    expect(decodersFrom(media)).toEqual(
      OGG.map((sound) => `/title/media/ogg-${sound.split("_")[0]}-1.js`),
    );
  });

  test("without Ogg, they play under script-src 'self', which forbids WebAssembly", async () => {
    const site = await strict.serve({
      "content-security-policy": "script-src 'self'; worker-src 'none'",
    });
    const errors = errorsOf(["vorbis_short", "opus_short"], { workletUrl: "/title/worklet" });
    expectWhole(
      await run(site, `${BREAK_OGG} ${IMPORT} ${errors} return { errors, diagnostics };`),
    );
  });

  test("without Ogg, a decoder that is missing is named, and is fetched again", async () => {
    const site = await plain.serve();
    const path = "/title/media/ogg-opus-1.js";
    site.routes.set(path, (_, response) => response.writeHead(404).end());
    site.routes.set("/heal", (_, response) => (site.routes.delete(path), response.end()));
    const script = `${BREAK_OGG} ${IMPORT}
      const audio = await game.start({ maxLateSeconds: 100 });
      const message = await audio.load(Events.opus_short).catch((error) => error.message);
      await fetch("/heal");
      const reason = await audio.post(Events.opus_short).ended;
      await audio.dispose();
      return [message, reason];`;
    expect(await run(site, script)).toEqual([expect.stringContaining(path), "finished"]);
  });
});
