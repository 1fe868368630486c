import * as browser from "bankroll";
import * as api from "bankroll/node";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { rightCalls } from "./api-calls.ts";
import { BYSTANDER, createScene, samples, stubPage, type Scene } from "./api-scene.ts";

beforeAll(stubPage);
afterAll(() => vi.unstubAllGlobals());

const OWNERS = ["audio", "emitter", "playing", "analyser", "profiler", "zone", "room", "portal"];
const INTERNAL_METHODS = ["constructor", "start", "set", "send", "use"];

type Path = [argument: string, ...keys: string[]];

const isData = (value) => Array.isArray(value) || (value?.constructor === Object && !value.kind);

/** Each argument, and each option or item within one. Handles and records are not looked into. */
function pathsOf(values: object, opaque: unknown[], above: string[] = []): Path[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const path = [...above, key] as Path;
    const isOpen = isData(value) && !opaque.includes(value);
    return [path, ...(isOpen ? pathsOf(value, opaque, path) : [])];
  });
}

function replaced(values, [key, ...rest]: string[], value: unknown) {
  const copy = Array.isArray(values) ? [...values] : { ...values };
  copy[key] = rest.length ? replaced(values[key], rest, value) : value;
  return copy;
}

const valueAt = (values, path: Path) => path.reduce((part, key) => part[key], values);

async function call(scene: Scene, name: string, values: object, module: object = api) {
  const [owner, method] = name.includes(".") ? name.split(".") : [undefined, name];
  return (owner ? scene[owner] : module)[method](...Object.values(values));
}

/** The argument, and the option if it is in one, as an error must name them. */
function expectNamed(error: Error, name: string, path: Path) {
  expect(error, `${name} ${path}: ${error.stack}`).toSatisfy(
    (thrown) => thrown instanceof TypeError || thrown instanceof RangeError,
  );
  expect(error.message, error.stack).toContain(`${name.split(".").at(-1)}(): `);
  expect(error.message).toContain(path[0].replace("...", ""));
  if (path[0] === "options" && path[1]) expect(error.message).toContain(path[1]);
}

function survey(scene: Scene) {
  const opaque = [
    scene.analyser,
    scene.node,
    scene.element,
    scene.canvas,
    scene.States.mood,
    scene.Switches.floor,
  ];
  const calls = rightCalls(scene);
  opaque.push(calls.follow.object);
  const paths = Object.entries(calls).flatMap(([name, values]) =>
    pathsOf(values, opaque).map((path) => [name, path] as const),
  );
  return { calls, paths };
}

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

/** Values of any sort but that of the right one. */
function wrongFor(right: unknown): fc.Arbitrary<unknown> {
  const sorts = {
    number: fc.double(),
    boolean: fc.boolean(),
    bigint: fc.bigInt(),
    symbol: fc.constant(Symbol("wrong")),
    // Where an object is right, a URL or a function can be too.
    ...(typeof right !== "object" && { string: fc.constantFrom("0", "200ms", "") }),
    ...(typeof right !== "string" && { function: fc.constant(() => {}) }),
    object: fc.constantFrom(new Date(0), Promise.resolve(1), { kind: "wrong" }),
  };
  // `loop` takes a boolean as well as an array.
  const others = Object.entries(sorts).filter(([sort]) =>
    sort === "boolean" && Array.isArray(right) ? false : sort === "object" || sort !== typeof right,
  );
  return fc.oneof(...others.map(([, values]) => values as fc.Arbitrary<unknown>));
}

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

const EXTREMES = [0, -0, 1, 5e-324, 1e-160, 1e-9, 1e5, 1e9, 1e15, 1e39, 1e200, Number.MAX_VALUE];
const extremes = fc.constantFrom(
  NaN,
  ...[...EXTREMES, Infinity].flatMap((value) => [value, -value]),
);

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
