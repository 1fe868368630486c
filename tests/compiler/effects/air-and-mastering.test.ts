import { describe, expect, test } from "vitest";
import { interpretPlugin } from "../../../compiler/effects/index.ts";
import { between, centreOf, near } from "../../support/air.ts";
import { join, u8 } from "../../support/bank-writer/bytes.ts";
import { compiled } from "../../support/compiled.ts";
import { readMemory } from "../../support/inputs.ts";
import { playable, refusals, saveLibrary } from "../../support/libraries.ts";
import { gainOf, heard, held } from "../../support/mixing.ts";
import { event, plugin, shortId, sound, writeProject } from "../../support/wwise-project.ts";
import { MASTERING, WIND, WOOSH } from "./air-and-mastering-cases.ts";

const specOf = ({ id, block }) => ({ pluginType: (id << 16) | (id === 186 ? 3 : 2), block });
const fromBank = (spec) =>
  interpretPlugin({ ...spec, controls: { rtpcs: [], states: [] }, baseValues: [] }).known;

function libraryOf(json) {
  const isEffect = json.type === "masteringSuite";
  const node = isEffect ? { source: { type: "sine" }, effects: [json] } : { source: json };
  const sfx = { events: { go: "it" }, nodes: { it: { type: "sound", ...node } } };
  return playable(saveLibrary({ sfx }, {}));
}

describe.each([WIND, WOOSH, MASTERING])("$json.type", (given) => {
  const { id, values, more, json } = given;
  const known = fromBank(specOf(given));

  test("is the same from a bank, a project and a library", async () => {
    const { type, ...settings } = json;
    expect(known).toMatchObject({ name: type, settings });

    const instance = plugin(id === 186 ? "Effect" : "SourcePlugin", "p", id, { values, more });
    const node = sound(
      "it",
      id === 186 ? { refs: { Effect0: instance } } : { children: [instance] },
    );
    const project = await readMemory(writeProject([node, event("Play", "it")]), {
      platform: "Mac",
    });
    expect(project.diagnostics).toEqual([]);
    expect(project.title.plugins.get(shortId("p")).known).toEqual(known);

    const { title } = await libraryOf(json);
    expect([...title.plugins.values()].map((each) => each.known)).toContainEqual(known);
  });

  test("is not guessed at from a block that is cut short or too long", () => {
    for (const block of [given.block.subarray(0, -1), join([given.block, u8(0)])]) {
      expect(fromBank(specOf({ id, block }))).toBeUndefined();
    }
  });
});

test("a bank's Wind follows an RTPC on its speed, and its event has a proved length", async () => {
  const rtpc = {
    property: 0,
    parameter: "gale",
    accumulation: "replace",
    points: [
      [0, 0],
      [100, 1200],
    ],
  };
  const title = await compiled({
    parameters: { gale: 0 },
    events: { blow: { plugin: { ...specOf(WIND), rtpcs: [rtpc] } } },
  });
  expect(title.reportOf("blow")).toMatchObject({ support: "full", duration: near(2, 0.02) });
  const audio = title.start();
  audio.post(title.Events.blow);
  const [calm] = await audio.step(0.4);
  audio.setParameter(title.Parameters.gale, 100);
  const [wild] = await audio.step(0.5);
  expect([calm, between(wild, 0.1, 0.5)].map((part) => centreOf(part))).toEqual([
    near(2000, 20),
    near(4000, 40),
  ]);
});

test("a Mastering Suite on the audio device masters every event", async () => {
  const title = await compiled({ deviceEffects: [specOf(MASTERING)], events: { hum: held(0.25) } });
  expect(title.reportOf("hum").support).toBe("full");
  const sides = await heard(title, 0.2, "hum");
  expect(sides.map((side) => side[9000])).toEqual(
    [0, -6].map((level) => near(0.25 * gainOf(level), 1e-4)),
  );
});

test.each([
  [{ type: "woosh", speedCurve: [{ time: 1 }, { time: 0 }] }, /rising order of time/],
  [{ type: "wind", deflectors: [{ q: 51 }] }, /deflectors.*q/],
  [
    {
      type: "wind",
      rtpcCurves: [{ rtpc: "a", property: "deflectors", points: [{ x: 0, value: 0 }] }],
    },
    /must name a setting/,
  ],
  [
    {
      type: "masteringSuite",
      rtpcCurves: [{ rtpc: "a", property: "eq1Gain", points: [{ x: 0, value: 0 }] }],
    },
    /nothing drive/,
  ],
])("a library with %j is refused", async (json, message) => {
  expect(JSON.stringify(await refusals(libraryOf(json)))).toMatch(message);
});
