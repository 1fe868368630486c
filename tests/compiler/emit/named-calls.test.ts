import * as kernel from "bankroll";
import { describe, expect, test, vi } from "vitest";
import { NAMED_CALLS } from "../../../compiler/emit/modules/named-calls.ts";
import { namedTitle } from "../../support/named-title.ts";
import { scratchFolder } from "../../support/package.ts";
import { counter, level } from "../../support/timeline.ts";

const loop = (name: string, value: number, settings = {}) =>
  level(name, value, 480, { loops: 0, ...settings });
const sized = (name: string, continuous = false) => ({
  kind: "switch" as const,
  group: "Size",
  continuous,
  defaultValue: "Small",
  cases: { Small: loop(`${name} small`, 0.1), Large: loop(`${name} large`, 0.2) },
});
const points = [
  [0, -6.0206],
  [1, 0],
] as [number, number][];

const open = await namedTitle(scratchFolder(), {
  buses: [{ name: "Effects" }],
  parameters: { Throttle: 1 },
  triggers: ["Win"],
  nodes: [
    loop("hum", 0.4, {
      outputBus: "Effects",
      rtpcs: [{ parameter: "Throttle", property: "volume", points }],
    }),
    loop("line", 0.3),
    { name: "voice", external: "Radio" },
  ],
  events: {
    Fire: sized("fire"),
    Drone: sized("drone", true),
    Alarm: {
      kind: "switch",
      group: "Alert",
      groupKind: "state",
      cases: { Red: loop("red", 0.3), Calm: loop("calm", 0.05) },
    },
    Hum: "hum",
    Grow: [{ kind: "setSwitch", group: "Size", value: "Large" }],
    Quiet: [{ kind: "stop", target: "hum", scope: "global" }],
    Count: counter("count", 24_000),
    Talk: "voice",
    Click: loop("click", 0.01),
    Hush: [{ kind: "stop", target: "hum", scope: "global" }],
  },
  states: { Alert: ["Red", "Calm"] },
  dialogueEvents: { Greet: { groups: ["Alert"], paths: { Red: "line" } } },
  banks: { Ship: {}, Menu: { events: ["Click", "Hush"] } },
});

describe("with the bank's code here", () => {
  test("every method takes names in any case, at once and in order", async () => {
    const { audio, level, diagnostics } = await open();
    await audio.load("SHIP");
    const ship = audio.emitter();
    ship.setSwitch("size", "large");
    ship.post("fire");
    ship.setSwitch("Size", "Small");
    expect(await level()).toBe(0.2);
    audio.setState("alert", "RED");
    audio.post("Alarm");
    expect(await level()).toBe(0.5);
    ship.setParameter("throttle", 0);
    ship.post("hum");
    expect(await level()).toBe(0.7);
    expect(diagnostics).toEqual([]);
  });

  test("constants still work, and what is neither is refused by name", async () => {
    const { audio, level, Events, Switches, Banks, stop, loadWith } = await open();
    await audio.load(Banks.Ship, "Click");
    audio.setSwitch(Switches.Size.Large);
    audio.post(Events.Fire);
    expect(await level()).toBe(0.2);
    expect(() => audio.post(undefined)).toThrow("post(): event");
    expect(() => audio.setState("Alert")).toThrow("setState(): value");
    expect(() => stop(audio, { evnt: "Fire" })).toThrow("stop(): options.evnt");
    expect(() => stop(undefined, { event: "Fire" })).toThrow("stop(): target");
    await expect(audio.load({})).rejects.toThrow("load(): items[0]");
    await expect(loadWith(audio, "Ship")).rejects.toThrow("loadWith(): items");
  });

  test("the free functions take names", async () => {
    const title = await open();
    const { audio, level } = title;
    const hum = audio.post("Hum");
    title.setParameter(hum, "throttle", 0);
    expect(await level()).toBe(0.2);
    expect(await title.getParameter(hum, "Throttle")).toBe(0);
    title.resetParameter(hum, "Throttle");
    title.setBusVolume(audio, "effects", 0.25);
    expect(await level()).toBe(0.1);
    title.pause(audio, { event: "hum" });
    expect(await level()).toBe(0);
    title.resume(audio, { event: "hum" });
    audio.post("Click");
    expect(await level()).toBe(0.11);
    title.stop(audio, { event: "HUM" });
    expect(await level()).toBe(0.01);

    audio.setState("Alert", "Red");
    audio.setSwitch("Size", "Large");
    expect([await title.getState(audio, "alert"), await title.getSwitch(audio, "size")]).toEqual([
      "Red",
      "Large",
    ]);
    expect(await title.getState(audio, title.States.Alert)).toBe(title.States.Alert.Red);
    title.resetState(audio, "Alert");
    expect(await title.getState(audio, "Alert")).toBeUndefined();
    title.speak(audio, "greet", { alert: "red" });
    expect(await level()).toBe(0.31);
    expect(title.createBus({ parent: "Effects" }).parent).toBe(title.Buses.Effects);
    expect(title.diagnostics).toEqual([]);
  });

  test("names.ts exports all of the kernel, and its own form of each call that takes a constant", async () => {
    const title = await open();
    const own = Object.keys(kernel).filter((name) => title[name] !== kernel[name]);
    const replaced = Object.keys(NAMED_CALLS).filter((name) => name !== "createBridge");
    expect(own.filter((name) => !name.endsWith("Hrtf")).sort()).toEqual(replaced.sort());
  });

  test("an unknown name is reported once with the nearest, and changes nothing", async () => {
    const { audio, level, diagnostics, stop, getParameter } = await open();
    audio.post("Hum");
    expect(await audio.post("fier").ended).toBe("failed");
    audio.post("fier");
    audio.setSwitch("Size", "larg");
    audio.setState("Alret", "Red");
    stop(audio, { event: "Humm" });
    expect(await level()).toBe(0.4);
    expect(diagnostics.map(({ code, message }) => `${code} ${message}`)).toEqual([
      'WARN_UNKNOWN_NAME There is no event "fier". The nearest is "Fire".',
      'WARN_UNKNOWN_NAME There is no Size switch "larg". The nearest is "Large".',
      'WARN_UNKNOWN_NAME There is no state group "Alret". The nearest is "Alert".',
      'WARN_UNKNOWN_NAME There is no event "Humm". The nearest is "Hum".',
    ]);
    await expect(audio.load("Shp")).rejects.toThrow('The nearest is "Ship".');
    await expect(getParameter(audio, "throtle")).rejects.toThrow('The nearest is "Throttle".');
  });
});

describe("with the bank's code on the way", () => {
  async function waiting() {
    const title = await open();
    await title.audio.load("Menu");
    title.hold("Ship");
    return title;
  }

  test("a post delays no other, and plays with the switches and states of its call", async () => {
    const { audio, pass, release, level } = await waiting();
    const ship = audio.emitter();
    ship.post("Fire");
    ship.setSwitch("Size", "Large");
    ship.post("Fire");
    audio.setState("Alert", "Red");
    ship.post("Alarm");
    ship.setSwitch("Size", "Small");
    audio.setState("Alert", "Calm");
    ship.dispose();
    audio.post("Click");
    expect((await pass(0.01)).at(-1)).toBeCloseTo(0.01);
    await release("Ship");
    expect(await level()).toBe(0.61);
  });

  test("what follows a switch then catches up with it", async () => {
    const { audio, pass, release, level } = await waiting();
    audio.post("Drone");
    audio.setSwitch("Size", "Large");
    await pass(0.01);
    await release("Ship");
    expect(await level()).toBe(0.2);
  });

  test.each([
    ["its handle", (_, playing) => playing.stop(2)],
    ["a stop of everything", ({ stop, audio }) => stop(audio)],
    ["its name", ({ stop, audio }) => stop(audio, { event: "Hum" })],
    ["stopLoops", ({ stopLoops, audio }) => stopLoops(audio)],
    ["an event of a bank that is here", ({ audio }) => audio.post("Hush")],
    ["an event of its own bank", ({ audio }) => audio.post("Quiet")],
  ])("it is stopped by %s, and a later post is not", async (_, stopIt) => {
    const title = await waiting();
    const playing = title.audio.post("Hum");
    stopIt(title, playing);
    title.setParameter(title.audio.post("Hum"), "Throttle", 0);
    await title.pass(0.01);
    await title.release("Ship");
    expect(await title.level()).toBe(0.2);
    expect(await playing.ended).toBe("stopped");
  });

  test("a late Stop spares what was posted after it", async () => {
    const { audio, hold, pass, release, level } = await open();
    await audio.load("Ship");
    hold("Menu");
    const before = audio.post("Hum");
    audio.post("Hush");
    audio.post("Hum");
    await pass(0.01);
    await release("Menu");
    expect(await level()).toBe(0.4);
    expect(await before.ended).toBe("stopped");
  });

  test("a late Set Switch reaches the posts after it, and gives way to a later call", async () => {
    const { audio, pass, release, level, getSwitch } = await waiting();
    const ship = audio.emitter();
    ship.post("Fire");
    ship.post("Grow");
    ship.post("Fire");
    ship.post("Fire");
    ship.setSwitch("Size", "Small");
    ship.post("Fire");
    await pass(0.01);
    await release("Ship");
    expect(await level()).toBe(0.6);
    expect(await getSwitch(ship, "Size")).toBe("Small");
  });

  test("a pause, a seek and a volume hold", async () => {
    const { audio, pass, release, level, pause, resume, seek, setVolume } = await waiting();
    const playing = audio.post("Count");
    seek(playing, 0.25);
    setVolume(playing, 0.5);
    pause(playing);
    await pass(2);
    await release("Ship");
    expect(await level()).toBe(0);
    resume(playing);
    expect(await level()).toBeCloseTo((12_000 + 2400) / 65_536 / 2, 2);
  });

  test("a timed post is exact if its code comes first, and flush waits for that", async () => {
    const { audio, at } = await open();
    at(audio, 0.01, () => audio.post("Hum"));
    await audio.flush();
    const [left] = await audio.step(0.02);
    expect(left.findIndex(Boolean)).toBe(480);
  });

  test("postExternal waits too", async () => {
    const { audio, pass, release, level, postExternal } = await waiting();
    const channels = [0, 1].map(() => new Float32Array(48_000).fill(0.25));
    postExternal(audio, "talk", [["radio", { sampleRate: 48_000, channels }]]);
    await pass(0.01);
    await release("Ship");
    expect(await level()).toBe(0.25);
  });

  test("so does postMidi, whose note-off follows its note-on", async () => {
    const { audio, pass, release, level, postMidi } = await waiting();
    postMidi(
      audio,
      "hum",
      [60, 62].map((key) => ({ type: "noteOn", key, velocity: 127 })),
    );
    postMidi(audio, "hum", [{ type: "noteOff", key: 60 }]);
    await pass(0.01);
    await release("Ship");
    expect(await level()).toBe(0.4);
  });

  test("so does a room's tone", async () => {
    const { audio, pass, release, level, createRoom } = await waiting();
    const room = createRoom(
      audio,
      { centre: [0, 0, 0], radius: 5 },
      { tone: "hum", bus: "effects" },
    );
    await pass(0.01);
    await release("Ship");
    expect(await level()).toBe(0.4);
    room.dispose();
    await audio.step(0.1);
    expect(await level()).toBe(0);
  });

  test("a one-shot that comes too late is dropped, and a loop is not", async () => {
    const { audio, pass, release, level, diagnostics } = await waiting();
    const shot = audio.post("Count");
    audio.post("Hum");
    await pass(1.1);
    await release("Ship");
    expect(await level()).toBe(0.4);
    expect(await shot.ended).toBe("refused");
    expect(diagnostics).toMatchObject([{ code: "WARN_MEDIA_LATE", event: "Count" }]);
  });

  test("an unload follows the load that was called before it", async () => {
    const { audio, release, unload, memoryUsed } = await waiting();
    const before = await memoryUsed(audio);
    const calls = [audio.load("Ship", "Menu"), unload(audio, "Menu"), unload(audio, "Ship")];
    await release("Ship");
    await Promise.all(calls);
    await audio.step(0.01);
    expect([before > 0, await memoryUsed(audio)]).toEqual([true, 0]);
  });

  test("if it cannot be loaded, a one-shot fails and a loop plays once it can", async () => {
    const { audio, broken, level, diagnostics } = await open();
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    try {
      broken.add("Ship");
      const shot = audio.post("Count");
      audio.post("Hum");
      await vi.advanceTimersByTimeAsync(1300);
      expect(await level()).toBe(0);
      expect(await shot.ended).toBe("failed");
      expect(diagnostics).toMatchObject([{ code: "ERR_CODE_LOAD" }]);
      broken.clear();
      await vi.advanceTimersByTimeAsync(4000);
    } finally {
      vi.useRealTimers();
    }
    await vi.waitFor(async () => expect(await level()).toBe(0.4));
  });
});

describe("holds and buses", () => {
  test("a hold that is released before its code comes keeps nothing, and another keeps its bank", async () => {
    const { audio, hold, release, holdBank, memoryUsed, diagnostics } = await open();
    hold("Menu");
    const brief = holdBank(audio, "menu");
    await brief.release();
    await release("Menu");
    await brief.loaded;
    expect(await memoryUsed(audio)).toBe(0);
    const lasting = holdBank(audio, "click");
    await lasting.loaded;
    expect(await memoryUsed(audio)).toBe(480 * 8);
    await lasting.release();
    expect(await memoryUsed(audio)).toBe(0);
    await expect(holdBank(audio, "Meun").loaded).rejects.toThrow('The nearest is "Menu"');
    expect(diagnostics).toMatchObject([{ code: "WARN_UNKNOWN_NAME" }]);
  });

  test.each([
    ["pauseBus", 0.41],
    ["stopBus", 0.01],
  ])("%s reaches a post whose code is on the way", async (call, resumed) => {
    const title = await open();
    const { audio, hold, release, pass, level } = title;
    hold("Ship");
    audio.post("Hum");
    audio.post("Click");
    title[call](audio, "effects");
    await pass(0.01);
    await release("Ship");
    expect(await level()).toBe(0.01);
    title.resumeBus(audio, "Effects");
    expect(await level()).toBe(resumed);
  });
});

describe("the bridge", () => {
  async function bridged() {
    const { createBridge, options, diagnostics } = await open();
    const bridge = createBridge(options);
    const level = async () => {
      const [left] = await (await bridge.audio).step(0.05);
      return Math.round(left.at(-1) * 1e3) / 1e3 + 0;
    };
    return { bridge, level, diagnostics };
  }

  test("takes calls before its engine has started, in order, with numbers for handles", async () => {
    const { bridge, level, diagnostics } = await bridged();
    const ends = vi.fn();
    bridge.setSwitch("Size", "Large", -7);
    expect([bridge.post("Fire", -7), bridge.post("Fire", 8)]).toEqual([1, 2]);
    bridge.onEnd(1, ends);
    expect(await level()).toBe(0.3);
    bridge.stop(1);
    expect(await level()).toBe(0.1);
    bridge.onEnd(1, ends);
    bridge.release(-7);
    bridge.stopAll(8);
    bridge.post("Fire", -7);
    bridge.setParameter("Throttle", 0);
    bridge.setBusVolume("Effects", 0.1);
    bridge.post("Hum");
    expect(await level()).toBe(0.12);
    expect(ends.mock.calls).toEqual([
      [1, "stopped"],
      [1, "unknown"],
    ]);
    expect(diagnostics).toEqual([]);
  });

  test("pauses, resumes and stops a bus, and counts holds by name", async () => {
    const { bridge, level, diagnostics } = await bridged();
    const used = async () => (await level(), kernel.memoryUsed(await bridge.audio));
    bridge.hold("menu");
    expect(await new Promise((done) => bridge.hold("Menu", (_, error) => done(error)))).toBe("");
    bridge.releaseHold("MENU");
    expect(await used()).toBe(480 * 8);
    bridge.releaseHold("Menu");
    expect(await used()).toBe(0);
    bridge.releaseHold("Menu");
    expect(diagnostics).toMatchObject([{ message: 'releaseHold(): "Menu" is not held.' }]);

    bridge.post("Hum");
    bridge.post("Click");
    const levels = [await level()];
    for (const call of ["pauseBus", "resumeBus", "stopBus"]) {
      bridge[call]("effects");
      levels.push(await level());
    }
    expect(levels).toEqual([0.41, 0.01, 0.41, 0.01]);
  });

  test("reports each wrong argument of each call, and never throws", async () => {
    const { bridge, diagnostics } = await bridged();
    const calls = Object.keys(bridge).filter((name) => !["audio", "dispose"].includes(name));
    for (const name of calls) bridge[name](Symbol("wrong"));
    expect(diagnostics).toEqual(
      calls.map((name) => ({
        code: "ERR_BAD_CALL",
        message: expect.stringContaining(`${name}(): `),
      })),
    );
    const loaded = (name: string) =>
      new Promise((go) => bridge.load(name, (_, error) => go(error)));
    expect([await loaded("ship"), await loaded("Shp")]).toEqual([
      "",
      expect.stringContaining('"Ship"'),
    ]);
  });
});
