// Takes out of the model's objects what cannot be heard, and so may differ between two readers.
import { PROPERTIES } from "../../compiler/model/properties.ts";

const MODEL_DEFAULTS = Object.fromEntries(
  Object.entries(PROPERTIES).map(([name, traits]) => [name, traits.default]),
);
const MODULATOR_DEFAULTS = {
  lfo: { depth: 100, frequency: 1, pulseWidth: 50 },
  envelope: { attack: 0.2, attackCurve: 50, decay: 0.2, sustainLevel: 100, release: 0.5 },
  time: { duration: 1, loops: 1, playbackRate: 1 },
};

/** Banks keep the values of a group that an object does not use. */
const GROUPS = {
  priority: /^priority/,
  userSends: /^userSend/,
  usesGameSends: /^gameSend/,
  reflectionsBus: /^reflections/,
  hdr: /^hdr(?!Active)/,
};

const without = (values, defaults = {}) =>
  Object.fromEntries(
    Object.entries(values).filter(([key, value]) => Math.abs(value - (defaults[key] ?? 0)) > 1e-6),
  );
const sortedBy = (list, keyOf) => list.toSorted((a, b) => `${keyOf(a)}`.localeCompare(keyOf(b)));

/** A level segment has no shape, and the last point's leads nowhere. */
function plainPoints(points) {
  return points.map((point, index) => {
    const isLevel = Math.abs((points[index + 1] ?? point).y - point.y) < 1e-4;
    return isLevel ? { ...point, shape: "constant" } : point;
  });
}

function clip({ playAt, beginTrim, endTrim, sourceDuration, automation, ...rest }) {
  if (rest.event) return { ...rest, start: playAt };
  const phase = ((beginTrim % sourceDuration) + sourceDuration) % sourceDuration;
  return {
    ...rest,
    start: playAt + beginTrim,
    end: playAt + sourceDuration + endTrim,
    phase,
    automation: Object.fromEntries(
      automation.map(({ kind, points }) => [kind, plainPoints(points)]),
    ),
  };
}

/** By the name of a field, wherever it is. */
const FIELDS = {
  // Banks before Wwise 2022.1 add filters as they add volumes.
  accumulation: (kind) => (kind === "filter" ? "add" : kind),
  bank: () => undefined,
  block: () => undefined,
  range: () => undefined,
  response: () => undefined,
  points: (points) => ("shape" in (points[0] ?? {}) ? plainPoints(points) : points),
  gain: (gain) => (Array.isArray(gain) ? plainPoints(gain) : gain),
  rtpcs: (rtpcs) =>
    sortedBy(rtpcs, ({ property, input, curve }) => [property, input.id, curve.points.length]),
  cases: (cases) =>
    sortedBy(
      cases.filter(({ nodes }) => nodes.length),
      ({ value }) => value,
    ).map((each) => ({ ...each, nodes: each.nodes.toSorted() })),
  childSettings: (settings) => sortedBy(settings, ({ node }) => node),
  ducks: (ducks) => sortedBy(ducks, ({ bus }) => bus),
  transitions: (list) => sortedBy(list, ({ from, to }) => [from, to]),
  clips: (clips) => clips.map(clip).sort((a, b) => a.subTrack - b.subTrack || a.start - b.start),
};

function walk(value) {
  if (Array.isArray(value)) return value.map(walk);
  if (!value || typeof value !== "object") return value;
  const entries = Object.entries(value).map(([key, field]) => [
    key,
    field && FIELDS[key] ? FIELDS[key](field) : field,
  ]);
  return Object.fromEntries(entries.map(([key, field]) => [key, walk(field)]));
}

function states(bindings) {
  const changed = (list) =>
    sortedBy(list, ({ id }) => id)
      .map(({ id, values }) => ({ id, values: without(values) }))
      .filter(({ values }) => Object.keys(values).length);
  return sortedBy(bindings, ({ group }) => group)
    .map((binding) => ({ ...binding, states: changed(binding.states) }))
    .filter((binding) => binding.states.length);
}

export function heard(kind, given, banks) {
  const object = { ...given };
  if (kind !== "event") delete object.banks;
  else object.banks = object.banks.filter((name) => banks.banks.some((bank) => bank.name === name));
  if (kind === "plugin") delete object.media;
  if (object.states) object.states = states(object.states);
  if (kind === "modulator")
    object.properties = without(object.properties, MODULATOR_DEFAULTS[object.kind]);
  else if (object.properties) object.properties = without(object.properties, MODEL_DEFAULTS);
  if (object.kind === "auxBus") Object.assign(object, { duckRecovery: 0, maxDuck: 0 });
  for (const [group, pattern] of Object.entries(GROUPS)) {
    if (object[group] || !object.properties) continue;
    for (const key of Object.keys(object.properties))
      if (pattern.test(key)) delete object.properties[key];
  }
  if (object.properties && (object.positioning?.panner ?? "direct") === "direct")
    for (const key of ["panX", "panY"]) delete object.properties[key];
  // Older banks still list the children that a platform excludes.
  const isHeld = ({ node }) => banks.nodes.has(node);
  if (object.childSettings) object.childSettings = object.childSettings.filter(isHeld);
  if (object.tracks)
    object.tracks = object.tracks.map((track) => ({
      ...track,
      children: sortedBy(track.children.filter(isHeld), ({ node }) => node),
    }));
  if (object.children) object.children = object.children.filter((id) => banks.nodes.has(id)).sort();
  if (object.kind === "actorMixer") delete object.children;
  return walk(object);
}
