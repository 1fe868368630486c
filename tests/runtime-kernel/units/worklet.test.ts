import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Engine } from "../../../runtime-kernel/engine/index.ts";

const STEREO = { processorOptions: {}, outputChannelCount: [2] };

let Processor;
const posted: unknown[][] = [];

beforeAll(async () => {
  const port = { postMessage: (message) => posted.push(...message) };
  vi.stubGlobal(
    "AudioWorkletProcessor",
    class {
      port = port;
    },
  );
  vi.stubGlobal("registerProcessor", (_, processor) => (Processor = processor));
  for (const name of ["registry", "registryName"]) vi.stubGlobal(name, {});
  vi.stubGlobal("sampleRate", 48_000);
  vi.stubGlobal("currentFrame", 0);
  await import("../../../runtime-kernel/units/worklet.ts");
});
afterAll(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** Left is the context's frame as the engine knows it, and right is the input. */
function render(this: Engine) {
  const [left, right] = this.output.buffers;
  left.set(Array.from({ length: 128 }, (_, frame) => this.origin + this.now + frame));
  right.set(this.input[0]);
  this.now += 128;
}

test.each([
  [128, 0],
  [256, 0],
  [1024, 0],
  [64, 128],
  [200, 128],
  [1, 128],
])("in blocks of %i it puts out every frame in time, with input %i late", (size, delay) => {
  vi.spyOn(Engine.prototype, "render").mockImplementation(render);
  const processor = new Processor(STEREO);
  const heard: number[][] = [[], []];
  for (let start = 0; start < 2048; start += size) {
    vi.stubGlobal("currentFrame", start);
    const output = [new Float32Array(size), new Float32Array(size)];
    processor.process([[Float32Array.from(output[0], (_, frame) => start + frame)]], [output]);
    for (const side of [0, 1]) heard[side].push(...output[side]);
  }
  expect(heard[0]).toEqual(heard[0].map((_, frame) => frame));
  expect(heard[1]).toEqual(heard[1].map((_, frame) => Math.max(frame - delay, 0)));
});

test("a throw from the engine is reported, and the processor lives on", () => {
  vi.spyOn(Engine.prototype, "render").mockImplementation(() => {
    throw new Error("broken");
  });
  const processor = new Processor(STEREO);
  expect(processor.process([[]], [[new Float32Array(128), new Float32Array(128)]])).toBe(true);
  expect(posted).toEqual([["diagnostic", "ERR_RUNTIME_FAULT", "Error: broken", undefined]]);
});

test("all that a block has to say goes in one message, in order", () => {
  vi.spyOn(Engine.prototype, "render").mockImplementation(function (this: Engine) {
    for (const id of [1, 2, 3]) this.notify(["ended", id]);
  });
  const processor = new Processor(STEREO);
  const postMessage = vi.spyOn(processor.port, "postMessage");
  processor.process([[]], [[new Float32Array(128), new Float32Array(128)]]);
  expect(postMessage.mock.calls).toEqual([[[1, 2, 3].map((id) => ["ended", id]), []]]);
});
