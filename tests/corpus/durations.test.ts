import { expect, test } from "vitest";
import { lower } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { stageTitle } from "../../compiler/render/stage.ts";
import { rig } from "../support/rig.ts";
import { convertShape, statedFacts } from "./stated-facts.ts";
import { banksOf, sets } from "./bank-sets.ts";

const sampleRate = 16_000;
/** A render is whole blocks, and runs one past the end. */
const OVERRUN_SECONDS = 256 / sampleRate;
/** Bounds are rounded up to a millisecond, and Wwise's figures are of the unconverted originals. */
const ROUNDING_SECONDS = 0.003;
const SEEDS = [1, 2, 3];

/** Takes out what Wwise's estimate does not count: effects, and pitch that the game controls. */
function keepWhatWwiseCounts(title) {
  for (const object of [...title.nodes.values(), ...title.buses.values()]) {
    object.rtpcs = object.rtpcs.filter(({ property }) => property !== "pitch");
    object.states = [];
    if (object.effects) object.effects.slots = object.effects.slots.filter((slot) => slot.rendered);
  }
  for (const event of title.events.values()) {
    event.actions = event.actions.filter(({ kind }) => kind === "play" || kind === "postEvent");
  }
}

/** The nodes that an event can play. */
function nodesOf(title, id) {
  const nodes = title.events.get(id).actions.map(({ node }) => title.nodes.get(node));
  for (const node of nodes)
    nodes.push(...(node?.children ?? []).map((child) => title.nodes.get(child)));
  return nodes.filter(Boolean);
}

function canPlay({ media, plugins }, source) {
  return source.kind === "plugin" ? plugins.get(source.plugin)?.known : media.has(source.media);
}

/** The events that Wwise estimated and whose sources can all be played, with our bound for each. */
async function estimated(set) {
  const stated = statedFacts(set, "DurationType");
  const { title } = await readTitle([banksOf(set)]);
  keepWhatWwiseCounts(title);
  const { events } = await lower(title, { convert: convertShape });
  const cases = events
    .filter(({ id, support, media }) => stated.has(id) && (support === "full" || media.length))
    .map(({ id, name, duration }) => {
      const { DurationType: type, DurationMin: min, DurationMax: max } = stated.get(id)!;
      return { id, name, duration, type, min: +min, max: +max, nodes: nodesOf(title, id) };
    })
    // Wwise's figure is of the original, and a rendered effect changes the media's length.
    .filter(({ nodes }) => !nodes.some(({ effects }) => effects?.slots.length))
    .filter(({ nodes }) => nodes.every(({ source }) => !source || canPlay(title, source)));
  return { set, title, cases };
}

const stating = sets.filter((set) => statedFacts(set, "DurationType").size);
const compared = (await Promise.all(stating.map(estimated))).filter(({ cases }) => cases.length);

test.each(compared)("the bounds of $set are Wwise's longest durations", ({ cases }) => {
  const wrong = cases.filter(({ type, duration, max, nodes }) => {
    if (type !== "OneShot" || duration === null) return type === "OneShot" || duration !== null;
    // A bound counts no overlap, as a crossfade is skipped where a length is not known in time.
    const overlaps = nodes.some((node) => node.continuous && node.transition?.startsWith("cross"));
    return duration < max - ROUNDING_SECONDS || (!overlaps && duration > max + ROUNDING_SECONDS);
  });
  expect(wrong.map(({ name, duration, max }) => ({ name, duration, max }))).toEqual([]);
});

test.each(compared)("renders of $set last between Wwise's durations", async ({ title, cases }) => {
  const oneShots = cases.filter(({ type }) => type === "OneShot");
  const { program, exports } = await stageTitle(title, { events: oneShots.map(({ id }) => id) });
  const records = new Map(Object.values(exports.Events).map((event: any) => [event.id, event]));
  const wrong: object[] = [];
  for (const { id, name, min, max, nodes } of oneShots) {
    for (const seed of min < max ? SEEDS : [1]) {
      const audio = rig({ sampleRate, seed, media: (file) => program.mediaFiles.get(file)! });
      for (const { kind, group, cases: values } of nodes) {
        const playing = kind === "switch" ? values.filter((value) => value.nodes.length) : [];
        if (!playing.length) continue;
        const { value } = playing[seed % playing.length];
        const groups = group.kind === "state" ? exports.States : exports.Switches;
        const sync: any = Object.values(groups)
          .flatMap((members: any) => Object.values(members))
          .find((member: any) => member.id === value && member.group.id === group.id);
        if (group.kind === "state") audio.setState(sync);
        else audio.setSwitch(sync);
      }
      audio.post(records.get(id));
      await audio.flush();
      const seconds = (await audio.finish(max + 1))[0].length / sampleRate;
      await audio.dispose();
      const fits =
        seconds >= min - ROUNDING_SECONDS && seconds <= max + ROUNDING_SECONDS + OVERRUN_SECONDS;
      if (!fits) wrong.push({ name, seed, seconds, min, max });
    }
  }
  expect(wrong).toEqual([]);
});
