import { afterAll, expect, test } from "vitest";
import { level } from "../runtime-kernel/units/limits/voices.ts";
import { curveOn, sound } from "../runtime-kernel/units/midi/support.ts";
import { startAudition } from "../support/audition.ts";
import { MASTER_BUS, writeTitle } from "../support/bank-writer/index.ts";
import { launchChromium } from "../support/chromium.ts";
import { folderOf } from "../support/inputs.ts";
import { levelWav, saveLibrary } from "../support/libraries.ts";
import { FADE, IN_3D } from "../support/positioned.ts";
import { openAudition, smallTargets, soon } from "./audition-page.ts";

const browser = await launchChromium();
afterAll(() => browser.close());

const open = async (spec: object) =>
  openAudition(browser, await startAudition([folderOf(writeTitle(spec))]));

const positioning = { ...IN_3D, spatialisation: "none", attenuation: "range" };
const attenuations = { range: { curves: { dryVolume: FADE } } };
const hum = (value: number) => ({ ...level(value), loops: 0, outputBus: "world", positioning });

/** Drags between two places, each [right, ahead] in game units, on a pad whose range is 100. */
async function drag(page, from: number[], to: number[]) {
  const pad = page.locator(".pad");
  await pad.scrollIntoViewIfNeeded();
  const { x, y, width } = await pad.locator(".range").evaluate((ring: SVGCircleElement) => {
    const { a: scale, e: x, f: y } = ring.getScreenCTM()!;
    return { x, y, width: ring.r.baseVal.value * scale };
  });
  const moveTo = ([right, ahead]) =>
    page.mouse.move(x + (right * width) / 100, y - (ahead * width) / 100);
  await moveTo(from);
  await page.mouse.down();
  await moveTo(to);
  await page.mouse.up();
}

test("events can be filtered by what they lose, and a loss of the whole title is told once", async () => {
  const strange = (pluginType: number) => [{ pluginType, block: new Uint8Array(4) }];
  const missing = (value: number) => ({ ...level(value), storage: "missing" });
  const { listed, choose, texts } = await open({
    buses: [{ name: MASTER_BUS, effects: strange(0x12340043) }],
    events: {
      fine: level(0.1),
      dry: { ...level(0.2), effects: strange(0x56780043) },
      half: { kind: "blend", children: [level(0.3), missing(0.4)] },
      gone: missing(0.5),
    },
  });
  for (const [standing, event, problems] of [
    ["Loses an effect", "dry", [expect.stringMatching(/0x56780043.*an effect or setting is lost/)]],
    ["Plays in full", "fine", []],
    ["Loses a sound", "half", ["Media files are missing: a sound is lost"]],
    ["Cannot play", "gone", ["Media files are missing: a sound is lost"]],
  ] as const) {
    await choose("Show", `${standing} (1)`);
    await soon(listed).toEqual([event]);
    await soon(() => texts(".facts .badge")).toEqual([standing]);
    await soon(() => texts("[aria-label='Chosen event'] summary")).toEqual(problems);
  }
  expect(await texts("[aria-label='The whole title'] summary")).toEqual([
    "Media files are missing: 1 event is silent (gone), 1 event loses a sound (half)",
    expect.stringMatching(/0x12340043.*the whole title loses an effect/),
    expect.stringMatching(/0x56780043.*1 event loses an effect or setting \(dry\)/),
  ]);
});

test("each emitter has its own place, switches and, if asked, parameters", async () => {
  const points = [
    [0, 0],
    [1, -20],
  ];
  const { page, play, control, choose, button, meter, texts } = await open({
    parameters: { damping: 0 },
    switches: { size: ["small", "large"] },
    buses: [{ name: "world" }],
    attenuations,
    events: {
      hum: {
        kind: "switch",
        group: "size",
        outputBus: "world",
        positioning,
        rtpcs: [{ property: "volume", parameter: "damping", scaling: "none", points }],
        cases: { small: hum(0.1), large: hum(0.4) },
      },
    },
  });
  const hears = (gain: number) => soon(() => meter("world")).toBeCloseTo(20 * Math.log10(gain), 0);
  await choose("size", "small");
  await play("hum");
  await button("Add emitter").click();
  await choose("size", "large");
  await control("Distance value").fill("50");
  await play("hum");
  await hears(0.1 + 0.2);

  await page.getByLabel("on this emitter only").check();
  await control("damping value").fill("1");
  await hears(0.1 + 0.02);
  await drag(page, [0, 0], [-80, 0]);
  await hears(0.02 + 0.02);
  expect(await control("Emitter 1").getAttribute("aria-pressed")).toBe("true");
  expect(await texts("[aria-label=size] :checked")).toEqual(["small"]);
  expect(await control("damping value").inputValue()).toBe("0");
  await button("Remove emitter 1").click();
  await hears(0.02);
});

test("an emitter in the next room is heard through the door, with that room's reverb", async () => {
  const { page, play, control, choose, button, meter, texts } = await open({
    buses: [{ name: "world" }, { name: "hall", kind: "auxBus" }],
    attenuations,
    events: { hum: { ...hum(0.2), usesGameSends: true } },
  });
  await control("Distance value").fill("50");
  await play("hum");
  await soon(() => meter("world")).toBe(-20);
  await button("Add room").click();
  await button("Add room").click();
  await soon(() => meter("world")).toBe(-60);
  await button("Add door").click();
  await soon(() => meter("world")).toBe(-20);
  await control("Door 1 open value").fill("50");
  await soon(() => meter("world")).toBe(-26);
  await control("Door 1 open value").fill("0");
  await soon(() => meter("world")).toBe(-60);
  await control("Reset Door 1 open").click();
  expect(await meter("hall")).toBe(-60);
  await choose("Room 2 reverb", "hall");
  await soon(() => meter("hall")).toBeGreaterThan(-40);

  // The rooms are 75 wide, and meet 37.5 ahead. A door in the corner makes the way longer, and bent.
  await drag(page, [0, 50], [0, 90]);
  await soon(() => meter("world")).toBeCloseTo(-34, 0);
  await drag(page, [0, 37.5], [30, 37.5]);
  await soon(() => meter("world")).toBeLessThan(-36);
  expect(await texts(".rooms h3 small")).toEqual(["joins room 1 to room 2"]);
  await drag(page, [-27, 48], [60, 48]);
  await soon(() => texts(".rooms h3 small")).toEqual(["joins room 1 to the outdoors"]);
  await control("Remove room 1").click();
  await soon(() => meter("world")).toBeCloseTo(-34, 0);
});

/** The level of its notes is a decibel a key, with key 60 at −30 dB. */
const openInstrument = async (options = {}) => {
  const nodes = {
    organ: sound("pipe", { loop: true, ...curveOn("key", "volume", [40, -50], [90, 0]) }),
  };
  const library = saveLibrary(
    { media: { pipe: "pipe.wav" }, nodes, events: { organ: "organ" } },
    { "pipe.wav": levelWav(0.5, 1) },
  );
  const opened = await openAudition(browser, await startAudition([library]), options);
  const sounding = () => opened.texts(".voice:has(.good) .level");
  return { ...opened, sounding };
};

test("an instrument plays from the mouse and the computer's keys, and no note sticks", async () => {
  const { page, control, search, sounding } = await openInstrument();
  await control("C4").hover({ position: { x: 10, y: 90 } });
  await page.mouse.down();
  await soon(sounding).toEqual(["−30.0 dB"]);
  await control("F♯4").hover();
  await soon(sounding).toEqual(["−24.0 dB"]);
  await search.hover();
  await page.mouse.up();
  await soon(sounding).toEqual([]);

  await page.keyboard.down("s");
  await page.keyboard.press("x");
  await page.keyboard.down("a");
  await soon(sounding).toEqual(["−18.0 dB", "−28.0 dB"]);
  await page.keyboard.up("s");
  await soon(sounding).toEqual(["−18.0 dB"]);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await soon(sounding).toEqual([]);
});

test("two fingers play a chord on a phone", async () => {
  const phone = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
  const { page, control, button, sounding } = await openInstrument(phone);
  await button("Controls").tap();
  await control("Keyboard").scrollIntoViewIfNeeded();
  expect(await smallTargets(page)).toEqual([]);
  const touchPoints = [];
  for (const [id, note] of ["C4", "G4"].entries()) {
    const { x, y, width, height } = (await control(note).boundingBox())!;
    touchPoints.push({ id, x: x + width / 2, y: y + height - 10 });
  }
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await soon(async () => (await sounding()).sort()).toEqual(["−23.0 dB", "−30.0 dB"]);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await soon(sounding).toEqual([]);
});
