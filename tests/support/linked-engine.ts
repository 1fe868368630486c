// Plays again, on an engine as a bundler plug-in links it, all that a headless engine was sent.
import { compileFunction } from "node:vm";
import { wordsIn } from "../../compiler/linking/facts.ts";
import { audioProgram } from "../../compiler/linking/program.ts";
import { scriptsOf } from "../../compiler/linking/scripts.ts";
import { shortened } from "../../compiler/linking/shorten.ts";

export type Sent = [frame: number, message: [string, unknown?][]][];

const UNIT = /"source\.([^"]+)"/g;
const idOf = (path: string) => path.replaceAll("/", "-");

/** Keeps each message to a headless engine, with the frame at which it came. */
export function recorded(audio): Sent {
  const sent: Sent = [];
  const { transport } = audio.session;
  const { post } = transport;
  transport.post = (message) => {
    sent.push([audio.engine.now, structuredClone(message)]);
    post(message);
  };
  return sent;
}

/** The game's only words are those of its messages and `calls`, so no real game's engine is smaller. */
export function linkedFor(sent: Sent, calls = "") {
  const text = sent.flatMap(([, message]) => message.map(([command]) => command)).join();
  const ids = ["worklet", ...Array.from(text.matchAll(UNIT), ([, path]) => idOf(path))];
  const link = {
    ids,
    gameWords: wordsIn([text, calls]),
    nameOf: (id) => `test.${id}`,
    name: "link",
  };
  const scripts = scriptsOf(audioProgram(), link);
  const short = shortened([...scripts.values()], audioProgram().privateNames);
  return new Map([...scripts.keys()].map((part, index) => [part as string, short[index]]));
}

/** Stands for an AudioWorklet that has evaluated the first file. */
export function startLinked(scripts: Map<string, string>, processorOptions = {}) {
  const notifications: unknown[][] = [];
  const port: any = { postMessage: (batch) => notifications.push(...batch) };
  let Processor;
  const scope = {
    globalThis: {},
    sampleRate: 48_000,
    currentFrame: 0,
    AudioWorkletProcessor: class {
      port = port;
    },
    registerProcessor: (_, processor) => (Processor = processor),
  };
  const add = (part: string) =>
    compileFunction(
      `"use strict";${scripts.get(part)}`,
      Object.keys(scope),
    )(...Object.values(scope));
  add("engine");
  const processor = new Processor({ processorOptions, outputChannelCount: [2] });

  function send(message: Sent[0][1]) {
    const named = (command: string) => command.replace(UNIT, (_, path) => `"test.${idOf(path)}"`);
    port.onmessage({ data: message.map(([command, payload]) => [named(command), payload]) });
  }

  /** `sent` counts its frames from the start of this call. */
  function render(frames: number, sent: Sent = []) {
    const output = [0, 1].map(() => new Float32Array(Math.ceil(frames / 128) * 128));
    const left = [...sent];
    for (let at = 0; at < frames; at += 128) {
      while (left[0]?.[0] <= at) send(left.shift()![1]);
      processor.process([[]], [output.map((samples) => samples.subarray(at, at + 128))]);
    }
    return output.map((samples) => samples.subarray(0, frames));
  }
  return { add, send, render, notifications };
}

/** What the linked engine makes of the same messages, with plain loops and with SIMD. Its files come last first. */
export function replayed(sent: Sent, frames: number) {
  const withSimd: Sent = [[0, [['[{"$unit":"source.simd/enable"}]']]], ...sent];
  const scripts = linkedFor(withSimd);
  return [sent, withSimd].map((messages) => {
    const engine = startLinked(scripts);
    for (const part of [...scripts.keys()].reverse()) engine.add(part);
    return engine.render(frames, messages);
  });
}

/** The same with plain loops, where the late files come only after some blocks. */
export function replayedInStages(sent: Sent, frames: number, restFrame: number) {
  const scripts = linkedFor(sent, "playing.stop(), emitter.setPosition()");
  const engine = startLinked(scripts);
  const early = engine.render(restFrame, sent);
  for (const part of [...scripts.keys()].slice(1)) engine.add(part);
  const later = sent.filter(([frame]) => frame >= restFrame);
  const late = engine.render(
    frames - restFrame,
    later.map(([frame, message]) => [frame - restFrame, message]),
  );
  return early.map((samples, side) => Float32Array.of(...samples, ...late[side]));
}
