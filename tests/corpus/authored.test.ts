// A set's banks are Wwise's own reading of its project, so they check both of our readers.
import { describe, expect, test } from "vitest";
import { pluginDefinitions } from "../../compiler/effects/index.ts";
import { fromStored } from "../../compiler/effects/layout.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { namedProject } from "../../compiler/read/input/project-files.ts";
import { defaultOf } from "../../compiler/read/project/document/defaults.ts";
import { isKnownName } from "../../compiler/read/project/document/known-names.ts";
import { loadProject } from "../../compiler/read/project/document/load.ts";
import { authoredName } from "../../compiler/read/project/objects/plugin-names.ts";
import { definitionOf, readSettings } from "../../compiler/read/project/objects/plugin.ts";
import { modelDifferences } from "./authored-model.ts";
import { compareRenders } from "./authored-renders.ts";
import { banksOf, filesOf, platformOf, projectOf, readObjects, sets } from "./bank-sets.ts";

/** Sets whose banks were made from another state of the project, or from none of its audio. */
const OUT_OF_STEP = ["adventure-145", "enjam-135", "godotdemo-140", "sonify-140"];

/** What was edited after the banks were made, or else why the two differ. */
const KNOWN_DIFFERENCES = {
  // The tail of a rendered Guitar Distortion is longer than Wwise's.
  "animal-140": Array.from({ length: 4 }, () => ({ name: expect.stringMatching(/^Shotgun[56]/) })),
  // The event's target was deleted.
  "cmp407-135": [{ name: "Footstep", path: "actions" }],
  // The event was taken out of its SoundBank.
  "diving-150": [{ name: "Purchase", path: "banks" }],
  // No event plays this container, and the banks list five of its sounds that they do not hold.
  "cube-125": [{ name: "Punches", path: "playlist" }],
};

const paired = sets.filter(
  (set) => filesOf(set, "authoring", ".wwu").length > 0 && !OUT_OF_STEP.includes(set),
);
const withOriginals = paired.filter((set) => filesOf(set, "authoring", ".wav").length > 0);

async function readBoth(set) {
  const project = await readTitle([projectOf(set)], { platform: platformOf(set) });
  return { project, banks: await readTitle([banksOf(set)]) };
}

describe.each(paired)("%s", (set) => {
  test("has the model, media lengths and exports of its banks", async () => {
    const { project, banks } = await readBoth(set);
    expect(modelDifferences(project.title, banks.title)).toMatchObject(
      KNOWN_DIFFERENCES[set] ?? [],
    );
    expect(project.title.buses.size).toBeGreaterThan(0);
    expect(project.diagnostics.filter(({ code }) => code === "WARN_SETTING_IGNORED")).toEqual([]);
  });
});

test.each(withOriginals)("%s sounds as its banks do", async (set) => {
  const { project, banks } = await readBoth(set);
  const results = await compareRenders(project.title, banks.title);
  const known = (KNOWN_DIFFERENCES[set] ?? []).map(({ name }) => name);
  expect(results.filter(({ name, fault }) => fault && !known.includes(name))).toEqual([]);
  expect(results.some(({ sounded }) => sounded)).toBe(results.length > 0);
});

// Its sounds were edited after its banks were made, but these plug-ins were not.
test.each(sets.filter((set) => set === "adventure-145"))(
  "%s has the SoundSeed Air and Mastering Suite of its banks",
  async (set) => {
    const { plugins } = readObjects(set);
    const project = await loadProject(namedProject(projectOf(set)).files);
    const compared = project.every("SourcePlugin", "Effect").filter((object) => {
      const name = definitionOf(object)?.name;
      return plugins.has(object.id) && /^(wind|woosh|masteringSuite)$/.test(name);
    });
    expect(compared).toHaveLength(7);
    for (const object of compared) {
      const { settings } = plugins.get(object.id).known;
      expect(readSettings(object, definitionOf(object))).toMatchObject(settings);
    }
  },
);

describe("the defaults that a new project lists", async () => {
  const defaultsOf = async (set) =>
    (await loadProject(namedProject(`../shared/corpus/${set}/authoring`).files)).defaults;
  // The first was made with the newest Wwise, and the others have every plug-in between them.
  const defaults = await defaultsOf("sfml-154");
  const plugins = new Map([
    ...(await defaultsOf("gameoff-154")),
    ...(await defaultsOf("tetris-145")),
  ]);

  const older = pluginDefinitions.filter(({ name }) => !/^(sidechain|multibandMeter)/.test(name));

  test.each(older)("name every setting of $label", ({ name, pluginType, fields }) => {
    const unlisted = Object.keys(fields)
      .filter((key) => !plugins.get(pluginType).properties.has(authoredName(name, key)))
      // Lists, a reference, and what came with Wwise 2025.1.
      .filter((key) => !Array.isArray(fields[key].default))
      .filter((key) => !/^(parameter|sidechain.*|band[4-8].*|band\dRollOff)$/.test(key))
      .filter(
        (key) => name !== "parametricEq" || !/Dynamic|Threshold|Range|Attack|Release/.test(key),
      );
    expect(unlisted).toEqual([]);
  });

  test.each(["wind", "woosh", "masteringSuite"])("are ours for %s", (name) => {
    const { pluginType, fields } = pluginDefinitions.find((each) => each.name === name);
    for (const [key, field] of Object.entries(fields)) {
      if (Array.isArray(field.default)) continue;
      const listed = plugins.get(pluginType).number(authoredName(name, key));
      expect(fromStored(listed, field), key).toBe(field.default);
    }
  });

  const tags = `Sound RandomSequenceContainer SwitchContainer BlendContainer Bus Action MusicSegment
    MusicTrack MusicPlaylistContainer MusicSwitchContainer MusicTransition MusicPlaylistItem
    MusicStinger MusicClip MusicFade Attenuation GameParameter ModulatorLfo ModulatorEnvelope
    ModulatorTime`.split(/\s+/);

  test.each(tags)("are ours for a %s", (tag) => {
    const listed = defaults.get(tag);
    const differing = [...listed.properties.keys()]
      .filter((name) => !/^Midi|Sensitivity|PreFetch|Simulation|Name$/.test(name))
      .filter((name) => !isKnownName(name) || listed.number(name) !== defaultOf(tag, name));
    expect(differing).toEqual([]);
  });
});
