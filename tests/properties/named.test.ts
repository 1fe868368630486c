// The API's properties again, for the calls of `names.ts` and for the bridge.
import * as api from "bankroll/node";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { NAMED_CALLS } from "../../compiler/emit/modules/named-calls.ts";
import { namedTitle } from "../support/named-title.ts";
import { scratchFolder } from "../support/package.ts";
import {
  call,
  expectNamed,
  extremes,
  replaced,
  survey,
  valueAt,
  wrongFor,
} from "./api-arguments.ts";
import { BYSTANDER, createScene, SCENE_TITLE, stubPage, type Scene } from "./api-scene.ts";

beforeAll(stubPage);
afterAll(() => vi.unstubAllGlobals());

const opened = await (await namedTitle(scratchFolder(), SCENE_TITLE))();
const names = { ...opened, ...opened.names };
const NAME_OF = new Map<unknown, string>(
  "Events Buses Parameters Triggers Dialogues ExternalSources States Switches"
    .split(" ")
    .flatMap((kind) => Object.entries(names[kind]).map(([name, value]) => [value, name] as const)),
);
const METHODS = /^(audio|emitter)\.(post|set(Parameter|State|Switch)|load)$|^profiler\.monitor$/;
const isNamed = (name: string) => name in NAMED_CALLS || METHODS.test(name);

/** The right calls that take names, with a name for each constant, and where those names are. */
async function namedScene() {
  const scene = await createScene(names);
  scene.profiler = names.profile(scene.audio, { onLog() {} });
  const { calls: plain, paths: all } = survey(scene);
  const paths = all.filter(([name]) => isNamed(name));
  const calls = { ...plain };
  const named = paths.filter(([name, path]) => NAME_OF.has(valueAt(plain[name], path)));
  for (const [name, path] of named) {
    calls[name] = replaced(calls[name], path, NAME_OF.get(valueAt(plain[name], path)));
  }
  calls["audio.setState"] = { group: "mood", value: "tense" };
  for (const owner of ["audio", "emitter"]) {
    calls[`${owner}.setSwitch`] = { group: "floor", value: "wood" };
  }
  return { scene, plain, calls, paths, named };
}

const model = await namedScene();
const outcomeOf = (scene: Scene, name: string, values: object) =>
  call(scene, name, values, names).then(
    () => undefined,
    (error) => error,
  );

async function expectUnharmed(audio, bystander: Promise<unknown>, diagnostics) {
  const tail = await audio.step(1.5);
  expect(tail.map((side) => side.at(-1))).toEqual(Array(2).fill(expect.closeTo(BYSTANDER, 3)));
  expect(diagnostics.filter(({ code }) => /FAULT|NAN/.test(code))).toEqual([]);
  expect(await Promise.race([bystander, "playing"])).toBe("playing");
  await audio.dispose();
}

describe("a call by name", () => {
  test("has a right call here", () => {
    const covered = model.named
      .map(([name]) => name)
      .concat("createAudio", "createBridge", "profile");
    expect(Object.keys(NAMED_CALLS).filter((name) => !covered.includes(name))).toEqual([]);
  });

  test.each(Object.keys(model.calls).filter(isNamed))(
    "sounds as with constants: %s",
    async (name) => {
      async function heard(form: "plain" | "calls") {
        const { scene, ...forms } = await namedScene();
        await call(scene, name, forms[form][name], names);
        const output = await scene.audio.step(0.03);
        await scene.audio.dispose();
        return [output.map((side) => side.join()), scene.diagnostics];
      }
      expect(await heard("calls")).toEqual([(await heard("plain"))[0], []]);
    },
  );

  test("refuses a value of the wrong sort by name", async () => {
    const { scene, calls, paths, named } = model;
    for (const [name, path] of paths) {
      const isName = named.some((each) => each[0] === name && `${each[1]}` === `${path}`);
      const wrong = wrongFor(valueAt(model.plain[name], path)).filter(
        // A number in a name's place is an ID.
        (value) => typeof value !== "number" || !(isName || /set(State|Switch)|speak/.test(name)),
      );
      const isRefused = async (value: unknown) => {
        const error = await outcomeOf(scene, name, replaced(calls[name], path, value));
        expectNamed(error ?? new Error("it was accepted"), name, path);
      };
      await fc.assert(fc.asyncProperty(wrong, isRefused), { numRuns: 6 });
    }
  });

  test("never takes an unknown name in silence, whatever an object would inherit", async () => {
    const { scene, calls, named } = model;
    const inherited = ["constructor", "__proto__", "toString", "", " ", NaN, -1, 0.5, 2 ** 53];
    const warnOnce = vi.spyOn(scene.audio.session, "warnOnce");
    for (const [name, path] of named) {
      for (const unknown of inherited) {
        warnOnce.mockClear();
        const error = await outcomeOf(scene, name, replaced(calls[name], path, unknown));
        const [code, message] = error
          ? [error.code, error.message]
          : (warnOnce.mock.lastCall ?? []);
        expect(code, `${name} ${path} ${unknown}: ${error?.stack}`).toBe("WARN_UNKNOWN_NAME");
        expect(message).toContain(`${unknown}`);
      }
    }
  });

  test("harms no other sound, in any series and with any values", async () => {
    const anything = fc.oneof(extremes, fc.anything({ maxDepth: 1 }));
    const steps = fc.array(fc.tuple(fc.constantFrom(...model.paths), anything), {
      minLength: 30,
      maxLength: 40,
    });
    const isHarmless = async (changes) => {
      const { scene, calls } = await namedScene();
      for (const [[name, path], value] of changes) {
        const error = await outcomeOf(scene, name, replaced(calls[name], path, value));
        const isCoded = ["ERR_MEDIA_LOAD", "WARN_UNKNOWN_NAME"].includes(error?.code);
        if (error && !isCoded) expectNamed(error, name, [""]);
        await scene.audio.step(0.003);
      }
      api.stop(scene.emitter);
      for (const event of ["engine", scene.sound]) names.stop(scene.audio, { event });
      await expectUnharmed(scene.audio, scene.bystander.ended, scene.diagnostics);
    };
    await fc.assert(fc.asyncProperty(steps, isHarmless), {
      numRuns: Number(process.env.API_RUNS ?? 4),
    });
  });
});

describe("the bridge", () => {
  const nothing = () => {};
  // The bystander is post 1, on object 1.
  const [playing, object, seconds] = [2, 2, 0.01];
  const XYZ = { x: 1, y: 2, z: 3 };
  const CALLS = {
    post: { event: "engine", object },
    stop: { playing, seconds },
    pause: { playing, seconds },
    resume: { playing, seconds },
    seek: { playing, seconds },
    stopAll: { object, seconds },
    setState: { group: "mood", value: "tense" },
    setSwitch: { group: "floor", value: "wood", object },
    setParameter: { parameter: "speed", value: 50, object },
    postTrigger: { trigger: "hit", object },
    setPosition: { object, ...XYZ },
    setOrientation: { object, ...XYZ, upX: 0, upY: 1, upZ: 0 },
    release: { object },
    setBusVolume: { bus: "busy", volume: 0.5 },
    pauseBus: { bus: "busy", seconds },
    resumeBus: { bus: "busy", seconds },
    stopBus: { bus: "busy", seconds },
    hold: { name: "engine", callback: nothing },
    releaseHold: { name: "engine" },
    setLanguage: { language: "French" },
    load: { name: "engine", callback: nothing },
    unload: { name: "engine" },
    onEnd: { playing, callback: nothing },
    onMarker: { playing, callback: nothing },
    onBeat: { playing, callback: nothing },
  };
  const PLACES = Object.entries(CALLS).flatMap(([name, values]) =>
    Object.keys(values).map((key) => [name, key] as const),
  );

  function start() {
    const diagnostics: any[] = [];
    const bridge = names.createBridge({ onDiagnostic: (one) => diagnostics.push(one) });
    const bystander = new Promise((ended) => bridge.onEnd(bridge.post("bystander", 1), ended));
    bridge.post("engine", object);
    const make = (name: string, changes = {}) =>
      bridge[name](...Object.values({ ...CALLS[name], ...changes }));
    return { bridge, diagnostics, bystander, make };
  }

  test("has a right call here for each of its own", async () => {
    const { bridge, diagnostics, make } = start();
    expect(Object.keys(bridge).sort()).toEqual([...Object.keys(CALLS), "audio", "dispose"].sort());
    for (const name of Object.keys(CALLS)) make(name);
    await (await bridge.audio).step(0.01);
    expect(diagnostics).toEqual([]);
    bridge.dispose();
  });

  test("reports a value of the wrong sort by name, and throws nothing", async () => {
    const { bridge, diagnostics, make } = start();
    await bridge.audio;
    for (const [name, key] of PLACES) {
      const isReported = (wrong: unknown) => {
        make(name, { [key]: wrong });
        const message = expect.stringContaining(`${name}(): ${key} must be`);
        expect(diagnostics.splice(0)).toEqual([{ code: "ERR_BAD_CALL", message }]);
      };
      const right = CALLS[name][key];
      const wrong = wrongFor(right).filter((value) => typeof value !== typeof right);
      fc.assert(fc.property(wrong, isReported), { numRuns: 12 });
    }
    bridge.dispose();
  });

  test("harms no other sound, in any series and with any values, also before it has started", async () => {
    // These name the bystander, or everything.
    const isUniversal = (key: string, value: unknown) =>
      /object|playing/.test(key) && [0, 1, undefined].includes(value as number);
    const step = fc
      .tuple(fc.constantFrom(...PLACES), fc.oneof(extremes, extremes, fc.anything({ maxDepth: 1 })))
      .filter(([[, key], value]) => !isUniversal(key, value));
    const isHarmless = async (early, later) => {
      const { bridge, diagnostics, bystander, make } = start();
      for (const [[name, key], value] of early) make(name, { [key]: value });
      const audio = await bridge.audio;
      for (const [[name, key], value] of later) {
        make(name, { [key]: value });
        await audio.step(0.003);
      }
      names.stop(audio, { event: "engine" });
      const unclear = diagnostics.filter(
        ({ code, message }) => code === "ERR_BAD_CALL" && !/^\w+\(\): /.test(message),
      );
      expect(unclear).toEqual([]);
      await expectUnharmed(audio, bystander, diagnostics);
    };
    await fc.assert(
      fc.asyncProperty(fc.array(step), fc.array(step, { minLength: 30 }), isHarmless),
      {
        numRuns: Number(process.env.API_RUNS ?? 5),
      },
    );
  });
});
