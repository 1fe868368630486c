import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { fourLayers, pattern, repeating } from "../support/layers.ts";
import { IMPORT, level, useGame } from "./game.ts";

const game = useGame();
const BEAT_FRAMES = 24_000;

const steady = (name: string, value: number) =>
  repeating({
    kind: "musicSegment",
    name,
    children: [{ kind: "musicTrack", name: `${name}_track`, clips: [level(value, 2)] }],
  });

beforeAll(() =>
  game.build({
    states: { mood: ["calm", "tense"] },
    events: {
      layers_play: repeating(fourLayers(12)),
      moods_play: {
        kind: "musicSwitch",
        name: "moods",
        groups: ["mood"],
        paths: { calm: "calm_list", tense: "tense_list" },
        rules: [{ exitAt: "nextBeat", playsPostExit: false }],
        children: [steady("calm", 0.25), steady("tense", 0.5)],
      },
    },
  }),
);

const START = `${IMPORT}
  const audio = await game.start({ context: new AudioContext({ sampleRate: 48000 }) });
  const samples = await game.record(audio);
  // The result comes first, since the recorder goes on to hear the silence.
  const finish = (result) => audio.dispose().then(() => audio.context.close()).then(() => result);`;

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name);

  test("against a slow, failing server, layers stay aligned, recover and stay small", async () => {
    const site = await game.serve();
    const secondFiles = await run(
      site,
      `${START}
      await audio.load(Events.layers_play);
      return finish(audio.session.linker.records.flatMap(({ chunks }) => chunks?.[1].file ?? []));`,
    );
    expect(secondFiles).toHaveLength(4);

    // The server misbehaves until the page has heard the gap.
    let healthy = false;
    site.routes.set("/heal", (_, response) => response.end(`${(healthy = true)}`));
    const faults = [
      async (response, bytes) => {
        while (!healthy) await setTimeout(50);
        response.end(bytes);
      },
      (response) => response.writeHead(503).end(),
      (response, bytes) => response.write(bytes.subarray(0, 999), () => response.destroy()),
    ];
    for (const [index, fault] of faults.entries()) {
      const path = `/title/media/${secondFiles[index]}`;
      const bytes = readFileSync(join(game.folder, path));
      site.routes.set(path, (_, response) =>
        healthy ? response.end(bytes) : fault(response, bytes),
      );
    }

    const { shares, peak, codes } = await run(
      site,
      `${START}
      const pattern = ${pattern};
      await audio.load(Events.layers_play);
      audio.post(Events.layers_play);
      await until(() => samples.at(-1));
      const first = samples.findIndex(Boolean);
      // Which layers sound in step, as a sum of sixteenths. One out of step gives fractions.
      const sharesNow = () => game.runs(samples.slice(first).map((sample, at) => (16 * sample) / pattern(at)));
      let peak = 0;
      const hear = async (condition) => {
        do {
          await sleep(300);
          peak = Math.max(peak, await game.memoryUsed(audio));
        } while (!condition(sharesNow().at(-1)));
      };
      await hear(([share]) => share !== 15);
      await until(() => diagnostics.some(({ code }) => code === "ERR_MEDIA_LOAD"));
      await fetch("/heal");
      await hear(([share, frames]) => (share === 15 && frames > 96000) || share % 1);
      return finish({ shares: sharesNow().map(([share]) => share), peak, codes: diagnostics.map(({ code }) => code) });`,
    );
    expect(shares.every(Number.isInteger)).toBe(true);
    expect([shares[0], shares.at(-1)]).toEqual([15, 15]);
    expect(new Set(codes)).toEqual(new Set(["ERR_MEDIA_LOAD", "WARN_STREAM_LATE"]));
    expect(peak).toBeLessThan(8_500_000);
  });

  test("with the game thread blocked, music keeps time and a transition lands on its beat", async () => {
    const heard = await run(
      await game.serve(),
      `${START}
      await audio.load(Events.moods_play);
      audio.setState(States.mood.calm);
      audio.post(Events.moods_play);
      await until(() => samples.at(-1));
      audio.setState(States.mood.tense);
      await Promise.resolve();
      for (const end = performance.now() + 1000; performance.now() < end; );
      await until(() => samples.at(-1) === 0.5 && samples.at(-24000) === 0.5);
      return finish(game.runs(samples.slice(samples.findIndex(Boolean))));`,
    );
    expect(heard.map(([value]) => value)).toEqual([0.25, 0.5]);
    expect(heard[0][1] % BEAT_FRAMES).toBe(0);
  });
});
