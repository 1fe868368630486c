// The audio thread's worst moments, in Node: each is a message and the block that follows it.
import type { TitleSpec } from "../support/bank-writer/index.ts";
import { MEDIA_RATE, samplesOf } from "./crowd.ts";
import { renderBlocks } from "./engine.ts";
import { against, figure, type Settings } from "./figures.ts";
import { headlessTitle, milliseconds } from "./game.ts";

export const POSTS = 100;
export const HALF_A_BLOCK_MS = 1.33;
/** V8 has optimised what a post runs by then. */
const WARM_UP_BURSTS = 60;
const LAYERS = 4;

export function burstTitle(): TitleSpec {
  const clip = (media: number) => ({
    samples: [samplesOf(media), samplesOf(media + 1)],
    sampleRate: MEDIA_RATE,
  });
  const piece = (name: string, first: number) => {
    const tracks = Array.from({ length: LAYERS }, (_, layer) => ({
      kind: "musicTrack",
      clips: [clip(first + layer)],
    }));
    const children = [{ kind: "musicSegment", name: `${name}_bar`, children: tracks }];
    return { kind: "musicPlaylist", name, children, root: { loops: 0 } };
  };
  const children = [piece("calm", 0), piece("tense", LAYERS)];
  const paths = { calm: "calm", tense: "tense" };
  const rules = [{ exitAt: "immediate", fadeOut: { time: 0.2 } }];
  return {
    settings: { maxVoices: 10_000 },
    states: { mood: { defaultTransition: 0 } },
    events: {
      shot: { samples: samplesOf(0).subarray(0, 4410), sampleRate: MEDIA_RATE, volume: -40 },
      music: { kind: "musicSwitch", name: "score", groups: ["mood"], children, paths, rules },
    },
  } as TitleSpec;
}

/** Returns a function that makes some calls, and times their messages and the blocks after them. */
function timerOf(audio) {
  const { transport } = audio.session;
  const { post } = transport;
  let messages = 0;
  transport.post = (message) => (messages += milliseconds(() => post(message)));
  return async (calls: () => void, blocks: number) => {
    messages = 0;
    calls();
    await audio.step(0);
    const times = Array.from({ length: blocks }, () => milliseconds(() => renderBlocks(audio, 1)));
    const result = { messages, worst: Math.max(messages + times[0], ...times) };
    await audio.step(0.3);
    return result;
  };
}

async function repeated<Result>(count: number, work: (turn: number) => Promise<Result>) {
  const results: Result[] = [];
  while (results.length < count) results.push(await work(results.length));
  return results;
}

export async function bursts({ folder, rounds }: Settings) {
  const { Events, States, start } = await headlessTitle(folder, burstTitle());
  const audio = start();
  await audio.load(...Object.values(Events));
  const time = timerOf(audio);
  const count = WARM_UP_BURSTS + 10 * rounds;

  const burst = () => Array.from({ length: POSTS }, () => audio.post(Events.shot));
  const posts = await repeated(count, () => time(burst, 4));
  audio.setState(States.mood.calm);
  audio.post(Events.music);
  await audio.step(0.5);
  const moods = [States.mood.tense, States.mood.calm];
  const changes = await repeated(count, (turn) => time(() => audio.setState(moods[turn % 2]), 8));
  if (audio.log.length < count * (POSTS + LAYERS)) throw new Error("Not every sound has played.");

  const warm = (results) => results.slice(WARM_UP_BURSTS);
  const worstOf = (name: string, results) => [
    figure(`${name}: worst block, the first time`, "ms", results[0].worst),
    against(
      HALF_A_BLOCK_MS,
      0.5,
      figure(
        `${name}: worst block, warm`,
        "ms",
        warm(results).map(({ worst }) => worst),
      ),
    ),
  ];
  return [
    figure(
      "a warm post",
      "µs",
      warm(posts).map(({ messages }) => (1000 * messages) / POSTS),
    ),
    ...worstOf(`${POSTS} posts`, posts),
    ...worstOf("a music transition", changes),
  ];
}
