import * as browser from "bankroll";
import * as api from "bankroll/node";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import {
  call,
  expectNamed,
  extremes,
  replaced,
  survey,
  valueAt,
  wrongFor,
} from "./api-arguments.ts";
import { rightCalls } from "./api-calls.ts";
import { BYSTANDER, createScene, samples, stubPage } from "./api-scene.ts";

beforeAll(stubPage);
afterAll(() => vi.unstubAllGlobals());

const OWNERS = ["audio", "emitter", "playing", "analyser", "profiler", "zone", "room", "portal"];
const INTERNAL_METHODS = ["constructor", "start", "set", "send", "use"];

test("every export and method has a right call here, which names all that it takes", async () => {
  const scene = await createScene();
  const methods = OWNERS.flatMap((owner) => {
    const names = new Set<string>();
    for (let at = scene[owner]; at !== Object.prototype; at = Object.getPrototypeOf(at)) {
      for (const name of Object.getOwnPropertyNames(at)) names.add(name);
    }
    return [...names]
      .filter((name) => typeof scene[owner][name] === "function")
      .filter((name) => !INTERNAL_METHODS.includes(name))
      .map((name) => `${owner}.${name}`);
  });
  const exported = Object.keys({ ...browser, ...api });
  expect(Object.keys(rightCalls(scene)).sort()).toEqual([...exported, ...methods].sort());

  for (const name of [...exported, ...methods]) {
    const fresh = await createScene();
    const values = rightCalls(fresh)[name];
    expect(Object.keys(values).length, name).toBeGreaterThanOrEqual(api[name]?.length ?? 0);
    await call(fresh, name, values);
    await fresh.audio.step(0.003);
    expect(fresh.diagnostics, name).toEqual([]);
    await fresh.audio.dispose();
  }
});

test("a value of the wrong sort, in any argument or option, is refused by name", async () => {
  const scene = await createScene();
  const { calls, paths } = survey(scene);
  for (const [name, path] of paths) {
    const modules = name in browser && browser[name] !== api[name] ? [api, browser] : [api];
    const wrongValues = wrongFor(valueAt(calls[name], path));
    const isRefused = async (wrong: unknown, module: object) => {
      const outcome = await call(scene, name, replaced(calls[name], path, wrong), module).then(
        () => new Error("it was accepted"),
        (error) => error,
      );
      expectNamed(outcome, name, path);
    };
    await fc.assert(fc.asyncProperty(wrongValues, fc.constantFrom(...modules), isRefused), {
      numRuns: 12,
    });
  }
  await scene.audio.dispose();
});

test("an unknown option, and a handle or record of the wrong kind, are refused by name", async () => {
  const scene = await createScene();
  const { audio, emitter, playing, Events, States, Switches } = scene;
  const other = await createScene();
  const refusals: [() => unknown, RegExp][] = [
    [() => playing.stop({ fade: 1 } as never), /stop\(\): seconds/],
    [() => playing.stop(NaN), /stop\(\): seconds/],
    [() => api.at(audio, Date.now(), () => {}), /at\(\): time/],
    [() => (emitter.setPosition as Function)(500, 0), /z must be a number, not undefined/],
    [() => audio.setState(undefined), /setState\(\): value/],
    [() => audio.setState(Switches.floor.wood), /generated States/],
    [() => api.resetSwitch(audio, States.mood), /generated Switches/],
    [() => audio.load([Events.engine] as never), /items\[0\].*not an array/],
    [() => api.stop(playing, { seconds: 1 } as never), /options.seconds is unknown.*fade/],
    [() => api.stop(playing, { curve: "easeOut" as never }), /options.curve must be one of/],
    [() => api.setListenerPosition(emitter as never, 0, 0, 0), /listener must be/],
    [() => api.setDistanceProbe(audio, other.emitter), /same engine/],
    [() => browser.createAudio({ mediaURL: "/" } as never), /options.mediaURL is unknown/],
  ];
  for (const [wrong, message] of refusals)
    await expect(async () => wrong()).rejects.toThrow(message);
  await Promise.all([audio.dispose(), other.audio.dispose()]);
});

/** These are meant to reach every sound, or only take time. */
const UNIVERSAL = /^(audio\.(dispose|step|finish)|suspendAudio|setLimiter|interceptAudio)$/;

test("no series of calls, with any values, harms another sound", async () => {
  const model = await createScene();
  const surveyed = survey(model);
  const paths = surveyed.paths.filter(([name]) => !UNIVERSAL.test(name));
  const numeric = paths.filter(
    ([name, path]) => typeof valueAt(surveyed.calls[name], path) === "number",
  );
  const step = fc.record({
    change: fc.oneof(
      { weight: 4, arbitrary: fc.tuple(fc.constantFrom(...numeric), extremes) },
      { weight: 1, arbitrary: fc.tuple(fc.constantFrom(...paths), fc.anything({ maxDepth: 1 })) },
    ),
    time: fc.option(extremes, { freq: 2 }),
  });

  const isHarmless = async (steps, loudest: number) => {
    const scene = await createScene();
    const { audio, emitter, bystander } = scene;
    const calls = rightCalls(scene);
    const isSafe = (channels) => channels.every((side) => side.every((one) => Math.abs(one) <= 1));
    audio.post(await api.createSound(audio, samples(loudest), { bus: scene.Buses.busy }));
    for (const { change, time } of steps) {
      const [[name, path], value] = change;
      const make = () => call(scene, name, replaced(calls[name], path, value));
      const isTimed = Math.abs(time ?? NaN) <= 1e9;
      // A timed read would not be answered until its time.
      await (isTimed && !/^get|Position$/.test(name) ? api.at(audio, time, make) : make()).catch(
        (error) => error.code === "ERR_MEDIA_LOAD" || expectNamed(error, name, [""]),
      );
      expect(isSafe(await audio.step(0.006))).toBe(true);
    }

    api.stop(emitter);
    for (const event of [scene.Events.engine, scene.sound]) api.stop(audio, { event });
    const tail = await audio.step(1.5);
    expect(isSafe(tail)).toBe(true);
    expect(tail.map((side) => side.at(-1))).toEqual(Array(2).fill(expect.closeTo(BYSTANDER, 3)));
    expect(scene.diagnostics.filter(({ code }) => /FAULT|NAN/.test(code))).toEqual([]);
    expect(await Promise.race([bystander.ended, "playing"])).toBe("playing");
    await audio.dispose();
  };
  const steps = fc.array(step, { minLength: 20, maxLength: 40 });
  await fc.assert(fc.asyncProperty(steps, extremes, isHarmless), {
    numRuns: Number(process.env.API_RUNS ?? 40),
  });
  await model.audio.dispose();
});
