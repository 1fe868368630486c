import { at, postTrigger } from "bankroll";
import { expect } from "vitest";
import { compiled } from "../../../support/compiled.ts";

/** A low rate keeps the tests quick: a frame is an eighth of a millisecond. */
export const RATE = 8000;

/** Stereo, so that the output reads as the samples. Mark `n` is a level of n / 64. */
export function source(seconds: number, sampleAt: (frame: number) => number, sampleRate = RATE) {
  const samples = Float32Array.from(
    { length: Math.round(seconds * sampleRate) },
    (_, frame) => sampleAt(frame) / 64,
  );
  return { samples: [samples, samples], sampleRate };
}

/** One-frame clicks: a mark for each time in seconds. */
export function clicks(seconds: number, marks: Record<number, number>, sampleRate = RATE) {
  const frames = new Map(
    Object.entries(marks).map(([time, mark]) => [Math.round(+time * sampleRate), mark]),
  );
  return source(seconds, (frame) => frames.get(frame) ?? 0, sampleRate);
}

export const track = (clips, settings = {}): any => ({ kind: "musicTrack", clips, ...settings });

export function segment(name: string, clip, settings = {}): any {
  return { kind: "musicSegment", name, children: [track([clip])], ...settings };
}

/** A segment with one click, at its start. */
export const tick = (name: string, mark: number, seconds = 2, settings = {}) =>
  segment(name, clicks(seconds, { 0: mark }), settings);

/** A segment that holds one level. */
export const tone = (name: string, mark: number, seconds = 2, settings = {}) =>
  segment(
    name,
    source(seconds, () => mark),
    settings,
  );

export function playlist(name: string, children, root = {}, settings = {}): any {
  return { kind: "musicPlaylist", name, children, root, ...settings };
}

export const looping = (name: string, children, settings = {}) =>
  playlist(name, children, { loops: 0 }, settings);

/** A switch container on the state group `mood`, whose values are its children's names. */
export function moods(children, rules: object[] = [], settings = {}): any {
  const paths = { ...Object.fromEntries(children.map(({ name }) => [name, name])), off: null };
  return {
    kind: "musicSwitch",
    name: "score",
    groups: ["mood"],
    children,
    paths,
    rules,
    ...settings,
  };
}

const instant = { defaultTransition: 0 };

export function titleOf(music, { events = {}, ...rest }: any = {}) {
  return compiled({
    states: { mood: instant, mix: instant },
    events: { music, ...events },
    ...rest,
  });
}

/** Steps are "group=value", "!trigger" or an event's name. Those at 0 come before `music`. */
export type Script = [seconds: number, step: string][];

export function run(title, audio, script: Script) {
  const perform = (step: string) => {
    const [group, value] = step.split("=");
    if (step[0] === "!") postTrigger(audio, title.Triggers[step.slice(1)]);
    else if (!value) audio.post(title.Events[step]);
    else if (title.Parameters[group]) audio.setParameter(title.Parameters[group], +value);
    else if (title.States[group]) audio.setState(title.States[group][value]);
    else audio.setSwitch(title.Switches[group][value]);
  };
  for (const [seconds, step] of script) {
    if (seconds) at(audio, seconds, () => perform(step));
    else perform(step);
  }
  return audio.post(title.Events.music);
}

/** The left channel of `music`, in marks. */
export async function render(title, seconds: number, script: Script = [], options = {}) {
  const audio = title.start({ sampleRate: RATE, ...options });
  run(title, audio, script);
  await audio.flush();
  const [left] = await audio.step(seconds);
  expect(audio.diagnostics).toEqual([]);
  return left.map((sample) => sample * 64) as Float32Array;
}

const rounded = (mark: number) => Math.round(mark * 100) / 100 + 0;

/** Every frame that is not silent, as "seconds:mark". Times are exact, so they name the frame. */
export function heard(samples: Float32Array) {
  return [...samples]
    .flatMap((mark, frame) => (rounded(mark) ? `${frame / RATE}:${rounded(mark)}` : []))
    .join(" ");
}

/** Every change of level, as "seconds:mark". */
export function levels(samples: Float32Array) {
  return [...samples]
    .flatMap((mark, frame) =>
      rounded(mark) === rounded(samples[frame - 1] ?? 0) ? [] : `${frame / RATE}:${rounded(mark)}`,
    )
    .join(" ");
}

export const marksAt = (samples: Float32Array, ...times: number[]) =>
  times.map((seconds) => rounded(samples[Math.round(seconds * RATE)]));

export const play = async (music, seconds: number, script: Script = [], spec = {}) =>
  render(await titleOf(music, spec), seconds, script);

/** An engine to which no media comes between `hold()` and `release()`. */
export function withLateMedia(title) {
  const audio = title.start({ sampleRate: RATE });
  const { media } = audio.engine;
  const deliver = media.deliver.bind(media);
  const held: (() => void)[] = [];
  const hold = () => (media.deliver = (...values) => held.push(() => deliver(...values)));
  const release = () => {
    media.deliver = deliver;
    for (const send of held.splice(0)) send();
  };
  const output: number[] = [];
  const step = async (seconds: number) => {
    for (const sample of (await audio.step(seconds))[0]) output.push(sample * 64);
    return Float32Array.from(output);
  };
  return { audio, hold, release, step };
}
