import * as api from "bankroll";
import { describe, expect, test, vi } from "vitest";
import { FACTORY_CURVES } from "../../../../runtime-kernel/link/spatial/factory-curves.ts";
import { Shelves } from "../../../../runtime-kernel/units/shelf/shelves.ts";
import { playable, saveLibrary } from "../../../support/libraries.ts";
import { heard } from "../../../support/mixing.ts";
import { changeOf, stagedProject, toneEvent, toneFiles } from "../../../support/modern-project.ts";
import { RATE } from "../../../support/rig.ts";
import { curve, element, link, object, workUnit } from "../../../support/wwise-project.ts";

/** Two analogue first-order shelves, half way at 100 and 2,500 Hz, through the bilinear transform. */
function expected(gain, hertz, emphasis = 0) {
  const shelf = (middle, part) => {
    const ratio = (Math.tan((Math.PI * hertz) / RATE) / Math.tan((Math.PI * middle) / RATE)) ** 2;
    return 10 * Math.log10((1 + ratio * 10 ** (part / 20)) / (1 + ratio / 10 ** (part / 20)));
  };
  return shelf(100, (gain * (1 + emphasis)) / 2) + shelf(2500, (gain * (1 - emphasis)) / 2);
}

const changeAfter = async (title, hertz, calls) =>
  changeOf((await heard(title, 0.6, calls))[0], hertz);

const curves = (table) =>
  element(
    "CurveUsageInfoList",
    ...Object.entries<any[]>(table).map(
      ([name, points]) =>
        `<${name}Usage><CurveUsageInfo Platform="Linked" CurveToUse="Custom">${curve(name, 3, ...points)}</CurveUsageInfo></${name}Usage>`,
    ),
  );

describe("on the way to the output bus", () => {
  // The levels are read off the graphs in Wwise's Help.
  test.each([
    [-20, 0, 100, -5],
    [-20, 0, 500, -10],
    [-20, 0, 16_000, -20],
    [-40, 0, 100, -10],
    [10, 0, 500, 5],
    [-20, 1, 100, -10],
    [-20, -1, 100, 0],
    [-20, -0.5, 500, -5.5],
  ])("%d dB with emphasis %d takes %d Hz to %d dB", async (gain, emphasis, hertz, drawn) => {
    const title = await stagedProject(
      [toneEvent("Tone", hertz, { values: { OutputBusDualshelf: gain } })],
      { values: { DSFEmphasis: emphasis } },
    );
    const change = await changeAfter(title, hertz, "Tone");
    expect(change).toBeCloseTo(expected(gain, hertz, emphasis), 1);
    expect(Math.abs(change - drawn)).toBeLessThan(0.2);
    expect(title.reportOf("Tone").support).toBe("full");
  });

  test("of a bus, beside the game's own fader", async () => {
    const inner = object("Bus", "Inner", { values: { OutputBusDualshelf: -20 } });
    const title = await stagedProject([toneEvent("Tone", 500, { refs: { OutputBus: "Inner" } })], {
      files: {
        "Busses/Mixer.wwu": workUnit("Mixer", [
          object("Bus", "Main Audio Bus", { children: [inner] }),
        ]),
      },
    });
    const change = await changeAfter(title, 500, (audio) => {
      api.setBusVolume(audio, title.Buses.Inner, 0.5);
      audio.post(title.Events.Tone);
    });
    expect(change).toBeCloseTo(expected(-20, 500) - 6.02, 1);
  });

  test("follows an RTPC without a click, and does not run at 0 dB", async () => {
    const rtpc = object("RTPC", "rtpc", {
      values: { PropertyName: "OutputBusDualshelf" },
      refs: { ControlInput: "Dull", Curve: curve("drawn", 3, [0, 0], [100, -30]) },
    });
    const title = await stagedProject([
      object("GameParameter", "Dull", { values: { InitialValue: 0 } }),
      toneEvent("Tone", 100, { lists: { RTPC: [rtpc] } }),
    ]);
    const work = vi.spyOn(Shelves.prototype, "work");
    const audio = title.start();
    audio.post(title.Events.Tone);
    await audio.step(0.1);
    expect(work).not.toHaveBeenCalled();

    audio.setParameter(title.Parameters.Dull, 100);
    const [left] = await audio.step(0.3);
    expect(changeOf(left, 100, 0.2)).toBeCloseTo(expected(-30, 100), 1);
    // The tone's own steepest step is 0.0033.
    expect(Math.max(...left.slice(1).map((x, at) => Math.abs(x - left[at])))).toBeLessThan(0.004);

    audio.setParameter(title.Parameters.Dull, 0);
    await audio.step(0.1);
    work.mockClear();
    expect(changeOf((await audio.step(0.1))[0], 100, 0)).toBeCloseTo(0, 2);
    expect(work).not.toHaveBeenCalled();
    work.mockRestore();
  });
});

test("a game-defined send has its own filter", async () => {
  const values = { UseGameAuxSends: true, GameAuxSendDSF: -20, OutputBusVolume: -200 };
  const buses = [object("Bus", "Main Audio Bus", { children: [object("AuxBus", "Hall")] })];
  const title = await stagedProject([toneEvent("Tone", 2500, { values })], {
    files: { "Busses/Mixer.wwu": workUnit("Mixer", buses) },
  });
  const change = await changeAfter(title, 2500, (audio) => {
    const emitter = audio.emitter();
    api.setAuxSends(emitter, [{ bus: title.Buses.Hall, level: 1 }]);
    emitter.post(title.Events.Tone);
  });
  expect(change).toBeCloseTo(expected(-20, 2500), 1);
});

test("distance and the output bus's gain sum into one filter", async () => {
  const title = await stagedProject([
    object("Attenuation", "Far", {
      more: curves({
        DualShelf: [
          [0, 0],
          [50, -12],
          [100, -30],
        ],
      }),
    }),
    toneEvent("Tone", 2500, {
      values: { OutputBusDualshelf: -6, ListenerRelativeRouting: true, EnableAttenuation: true },
      refs: { Attenuation: "Far" },
    }),
  ]);
  const change = await changeAfter(title, 2500, (audio) => {
    const emitter = audio.emitter();
    emitter.setPosition(0, 0, -50);
    emitter.post(title.Events.Tone);
  });
  expect(change).toBeCloseTo(expected(-18, 2500), 1);
});

describe("obstacles", () => {
  const withCurves = (table, spec = {}) =>
    stagedProject(
      [object("Attenuation", "Walls", { more: curves(table) }), toneEvent("Tone", 2500, spec)],
      {
        more: link("Walls", "EnvironmentalCurves"),
      },
    );

  test("add their gains", async () => {
    const title = await withCurves({
      ObstructionDSF: [
        [0, 0],
        [100, -8],
      ],
      OcclusionDSF: [
        [0, 0],
        [100, -16],
      ],
    });
    const change = await changeAfter(title, 2500, (audio) => {
      const emitter = audio.emitter();
      emitter.post(title.Events.Tone);
      api.setObstruction(emitter, 1);
      api.setOcclusion(emitter, 1);
    });
    expect(change).toBeCloseTo(expected(-24, 2500), 1);
  });

  test("include a room's walls", async () => {
    const values = { ListenerRelativeRouting: true, "3DSpatialization": 1 };
    const title = await withCurves(
      {
        TransmissionDSF: [
          [0, 0],
          [50, -14],
          [100, -30],
        ],
      },
      { values },
    );
    const changeWith = (transmissionLoss) =>
      changeAfter(title, 2500, (audio) => {
        api.createRoom(audio, { centre: [0, 0, -10], size: [4, 4, 4] }, { transmissionLoss });
        const emitter = audio.emitter();
        emitter.setPosition(0, 0, -10);
        emitter.post(title.Events.Tone);
      });
    expect((await changeWith(0.5)) - (await changeWith(0))).toBeCloseTo(expected(-14, 2500), 1);
  });

  test("with a new project's curves ship neither those nor the filter", async () => {
    const typed = Object.entries(FACTORY_CURVES).map(([name, points]) => [
      name[0].toUpperCase() + name.slice(1).replace("Shelf", "DSF"),
      // Banks mark the level stretch from 24 on as constant.
      points.map(([x, y, shape]) => [x, y, x === 24 ? "Constant" : shape && "Log2"]),
    ]);
    const title = await withCurves(Object.fromEntries(typed));
    expect(title.code).toContain("factoryObstacles()");
    expect(title.code).not.toMatch(/shelf/i);
    const change = await changeAfter(title, 2500, (audio) => {
      const emitter = audio.emitter();
      api.setOcclusion(emitter, 0.5);
      emitter.post(title.Events.Tone);
    });
    expect(change).toBeCloseTo(expected(-40, 2500) - 6.02, 1);
  });
});

test("a JSON library has the filter, its distance curve and its emphasis", async () => {
  const flat = (value) => ({ points: [0, 100].map((x) => ({ x, value })) });
  const library = {
    media: { tone: "500.wav" },
    projectSettings: { shelfEmphasis: 0.5 },
    attenuations: { far: { volume: flat(0), shelf: flat(-8) } },
    nodes: {
      tone: {
        type: "sound",
        mediaId: "tone",
        attenuation: "far",
        positioning: { spatialisation: "none" },
        properties: { outputBusShelf: -4 },
      },
    },
    events: { go: "tone" },
  };
  const { render } = await playable(saveLibrary(library, toneFiles));
  expect(changeOf(await render(["0 post go"]), 500)).toBeCloseTo(expected(-12, 500, 0.5), 1);
});
