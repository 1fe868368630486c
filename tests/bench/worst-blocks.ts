// The audio thread's worst moments in a built game, playing in real time in Chromium.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { encodeFloatWav } from "bankroll/node";
import { saveFiles, writeTitle } from "../support/bank-writer/index.ts";
import { launchChromium } from "../support/chromium.ts";
import { convolution, EFFECTS } from "../support/plugin-blocks.ts";
import { serve } from "../support/serve.ts";
import { buildGame } from "./built-game.ts";
import { burstTitle, HALF_A_BLOCK_MS, POSTS } from "./bursts.ts";
import { RATE } from "./crowd.ts";
import { against, figure, type Settings } from "./figures.ts";
import { impulseResponse, reverbInput } from "./reverb-input.ts";

/** From the end of `load` to the first post. */
const LOADED_MS = 2000;
const LATER_TURNS = 3;
const FULL_COLLECTIONS = "a full collection of garbage";

const GAME = `
  import { createAudio } from "bankroll";
  import * as Events from "./title/events.js";
  import * as States from "./title/states.js";
  window.ready = createAudio({ onDiagnostic: ({ code }) => (window.fault = code) }).then((audio) => {
    Object.assign(window, { audio, Events, States });
    return audio.load(...Object.values(Events));
  });`;

/** What the game does, and for how long the blocks after it are watched. */
const MOMENTS = {
  "music begins": ["window.music?.stop(); window.music = audio.post(Events.music)", 300],
  "a music transition": ["audio.setState(States.mood[(window.turn ^= 1) ? 'tense' : 'calm'])", 400],
  [`${POSTS} posts`]: [`for (let post = 0; post < ${POSTS}; post++) audio.post(Events.shot)`, 300],
  "a convolution of 2 s": ["audio.post(Events.convolved)", 3300],
  RoomVerb: ["audio.post(Events.roomy)", 1000],
} as const;

function title() {
  const spec = burstTitle();
  const sound = {
    samples: reverbInput().map((side) => side.subarray(0, RATE / 2)),
    file: "wet.wav",
  };
  return {
    ...spec,
    effects: { hall: convolution(), room: EFFECTS.roomVerb.active },
    events: {
      ...spec.events,
      convolved: { ...sound, effects: ["hall"] },
      roomy: { ...sound, effects: ["room"] },
    },
  };
}

const isBlock = ({ name }) => name === "AudioWorkletProcessor::Process";

function audioThreadSpans({ traceEvents }) {
  const { pid, tid } = traceEvents.find(isBlock);
  return traceEvents
    .filter((event) => event.pid === pid && event.tid === tid && event.tdur !== undefined)
    .sort((a, b) => a.ts - b.ts || b.dur - a.dur);
}

/** V8 chooses when to make these, whatever the game is doing. */
const fullCollections = (trace): number[] =>
  audioThreadSpans(trace).flatMap(({ name, tdur }) => (name === "MajorGC" ? tdur / 1000 : []));

/** Each block's time on the audio thread's own clock, with the messages and minor collections before it. */
function blockTimes(trace) {
  const times: number[] = [];
  let [waiting, end] = [0, 0];
  for (const span of audioThreadSpans(trace)) {
    if (span.ts < end || !(isBlock(span) || /^(FunctionCall|MinorGC)$/.test(span.name))) continue;
    end = span.ts + span.dur;
    waiting += span.tdur / 1000;
    if (isBlock(span)) [times[times.length], waiting] = [waiting, 0];
  }
  return times;
}

async function visit(browser, url: string) {
  const page = await browser.newPage();
  await page.goto(url);
  await page.evaluate("ready");
  await page.evaluate("audio.setState(States.mood.calm)");
  await sleep(LOADED_MS);
  const worst: Record<string, number[]> = { [FULL_COLLECTIONS]: [] };
  for (const [name, [calls, milliseconds]] of Object.entries(MOMENTS)) {
    for (let turn = 0; turn <= LATER_TURNS; turn++) {
      await browser.startTracing(page, {
        categories: ["disabled-by-default-audio-worklet", "devtools.timeline"],
      });
      await page.evaluate(`{ ${calls}; } 0`);
      await sleep(milliseconds);
      const trace = JSON.parse(await browser.stopTracing());
      (worst[name] ??= []).push(Math.max(...blockTimes(trace)));
      worst[FULL_COLLECTIONS].push(...fullCollections(trace));
    }
  }
  const fault = await page.evaluate("window.fault");
  if (fault) throw new Error(fault);
  await page.close();
  return worst;
}

export async function worstBlocks({ folder, rounds }: Settings) {
  const hall = join(folder, "impulse.wav");
  writeFileSync(hall, encodeFloatWav({ sampleRate: RATE, channels: impulseResponse(2, RATE) }));
  const input = saveFiles(writeTitle(title() as never), join(folder, "banks"));
  await buildGame(folder, GAME, { input, impulses: { hall } });
  const site = await serve(join(folder, "dist"));
  const browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  const visits: Record<string, number[]>[] = [];
  try {
    while (visits.length < rounds) visits.push(await visit(browser, `${site.url}/index.html`));
  } finally {
    await browser.close();
    site.close();
  }
  const moments = Object.keys(MOMENTS).flatMap((name) =>
    [
      figure(
        `${name}: the first time`,
        "ms",
        visits.map((worst) => worst[name][0]),
      ),
      figure(
        `${name}: later`,
        "ms",
        visits.flatMap((worst) => worst[name].slice(1)),
      ),
    ].map((measured) => against(HALF_A_BLOCK_MS, 0.5, measured)),
  );
  const pauses = visits.flatMap((worst) => worst[FULL_COLLECTIONS]);
  return pauses.length ? [...moments, figure(FULL_COLLECTIONS, "ms", pauses)] : moments;
}
