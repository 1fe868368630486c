import { bus } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import {
  Connection,
  Engine,
  Listener,
  PlayingEvent,
} from "../../../runtime-kernel/engine/index.ts";
import { master, nextId, playing, RATE, rig, steady } from "../../support/rig.ts";

const block = (value) => new Float32Array(128).fill(value);
const UNITY = { volume: 0, lowPass: 0, highPass: 0 };
const bareEngine = (channels = 2) => new Engine(RATE, {}, () => {}, channels);

describe("a fault in a bus", () => {
  const broken = () => {
    throw new Error("broken");
  };

  test.each([
    ["its samples", (faulty) => faulty.stages.add("effects", broken), 0.25],
    ["its levels", (faulty) => faulty.outlet.stages.add("settings", broken), 0.75],
  ])("as it works on %s is reported once, and spares other buses", async (_, spoil, level) => {
    const audio = rig();
    audio.post(playing(steady(0.25, RATE)));
    audio.post(playing(steady(0.5, RATE, { bus: bus({ id: nextId(), parent: master }) })));
    await audio.step(0.01);
    spoil(audio.engine.mixer.buses[0]);
    audio.engine.observe({ beforeBlock: () => audio.engine.version++ });
    expect((await audio.step(0.1))[0].at(-1)).toBe(level);
    expect(audio.diagnostics).toMatchObject([{ code: "ERR_RUNTIME_FAULT" }]);
  });
});

describe("a connection", () => {
  function mixed(levels: number[], outputs: number, shape?: (connection: Connection) => void) {
    const engine = bareEngine(outputs);
    const connection = new Connection(engine, engine.output);
    connection.centre(levels.length);
    shape?.(connection);
    connection.aim(UNITY);
    for (let count = 0; count < 20; count++) {
      for (const buffer of engine.output.buffers) buffer.fill(0);
      connection.mix(levels.map(block), levels.length, 128, 0, engine.output.buffers);
    }
    return engine.output.buffers.map((samples) => +samples[127].toFixed(4) + 0);
  }

  test.each([
    [[1], 6, [0.7071, 0.7071, 0, 0, 0, 0]],
    [[0.25, 0.5], 4, [0.25, 0.5, 0, 0]],
    [[0.25, 0.5], 1, [0.5303]],
    [[0.1, 0.2, 0.3, 0.4], 4, [0.1, 0.2, 0.3, 0.4]],
  ])("assigns %j directly to %i channels", (levels, outputs, expected) => {
    expect(mixed(levels, outputs)).toEqual(expected);
  });

  test("has a gain from each input to each output", () => {
    const shape = ({ matrix }) => matrix.set([1, 0, 0, 1, 0.5, 0.25]);
    expect(mixed([0.1, 0.2, 0.4], 2, shape)).toEqual([0.3, 0.3]);
  });

  test("filters every channel", () => {
    const levels = [0.1, 0.2, 0.3, 0.4];
    expect(mixed(levels, 4, (connection) => (connection.lowPass = 30))).toEqual(levels);
    expect(mixed(levels, 4, (connection) => (connection.highPass = 80))).toEqual([0, 0, 0, 0]);
  });
});

describe("instances of a bus", () => {
  const root = { kind: "bus", id: 1 } as const;
  const child = { kind: "bus", id: 2, parent: root } as const;

  test("each listener has its own, and an emitter's feeds its listener's", () => {
    const engine = bareEngine();
    const { mixer } = engine;
    const second = new Listener(engine);
    const own = mixer.bus(child, second, { id: 1, values: new Map(), version: 0 });
    expect(mixer.bus(child)).toBe(mixer.bus(child));
    expect(new Set([own, mixer.bus(child), mixer.bus(child, second)]).size).toBe(3);
    expect(own.outlet.dry.destination).toBe(mixer.bus(root, second));
    mixer.remove(own);
    expect([mixer.instancesOf(child).length, mixer.buses.length]).toEqual([2, 4]);
  });

  test("a voice sounds through those of its emitter's listener", () => {
    const engine = bareEngine();
    const read = (buffers, frames) => (buffers.forEach((samples) => samples.fill(0.25)), frames);
    const source = { kind: "test", unit: { open: () => ({ channels: 2, read }) } };
    const second = (engine.emitter(2).listener = new Listener(engine));
    for (const id of [1, 2]) {
      const event = new PlayingEvent(engine, engine.emitter(id), { actions: [] } as any, id);
      event.play({ kind: "node", id: 3, bus: child, source } as any);
    }
    const { buffers, stages } = engine.mixer.bus(root, second);
    stages.add("effects", () => buffers[0].fill(0));
    engine.render();
    expect(engine.output.buffers.map((samples) => samples[0])).toEqual([0.25, 0.5]);
  });
});

test("stages run in the order of their places, whatever the order of adding", async () => {
  const audio = rig();
  const order: string[] = [];
  const pass = (place) => ({
    read(input, buffers, frames, speed) {
      const made = input.read(buffers, frames, speed);
      order.push(place);
      return made;
    },
  });
  audio.engine.observe({
    attached(voice) {
      for (const place of ["headphones", "modulation"] as const) {
        voice.addSampleStage(place, (_, channels) => (order.push(place), channels));
      }
      for (const place of ["effects", "seek", "dryEnd"] as const) {
        voice.addSourceStage(place, pass(place));
      }
    },
  });
  audio.post(playing(steady(1, 100)));
  await audio.finish();
  expect(order).toEqual(["seek", "dryEnd", "effects", "modulation", "headphones"]);
});
