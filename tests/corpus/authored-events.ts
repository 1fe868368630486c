import { FADE_CURVES } from "./authored-curves.ts";

const ACTION_KINDS = {
  1: "play",
  2: "stop",
  3: "stop",
  7: "pause",
  8: "pause",
  9: "resume",
  10: "resume",
  11: "setProperty busVolume",
  12: "setProperty volume",
  13: "setProperty pitch",
  14: "resetProperty busVolume",
  16: "resetProperty volume",
  18: "resetProperty pitch",
  22: "setState",
  23: "setSwitch",
  34: "break",
  35: "trigger",
  36: "seek",
  38: "setParameter",
  39: "resetParameter",
  41: "postEvent",
};

function compareAction(check, typed, action) {
  const kind = [action.kind, action.property].join(" ").trim();
  const type = typed.value("ActionType", 1);
  check("action", ACTION_KINDS[type] ?? type, kind);
  const randomised = (name) => ({ value: typed.value(name, 0), random: typed.range(name) });
  check("delay", randomised("Delay"), action.delay);
  check("fade of action", randomised("FadeTime"), action.fade);
  check("probability", typed.value("Probability", 100), action.probability);
  if (kind === "play") {
    check("target", typed.reference("Target")?.id, action.node);
    check("fade curve", FADE_CURVES[typed.value("FadeInCurve", 4)], action.curve);
  }
  if (action.target) check("target", typed.reference("Target")?.id, action.target.id);
  if (action.scope) check("scope", ["object", "global"][typed.value("Scope", 0)], action.scope);
  if (kind === "setParameter") check("value", randomised("GameParameterValue"), action.value);
  if (kind === "setProperty volume") check("value", randomised("Volume"), action.value);
  if (kind === "setProperty pitch") check("value", randomised("Pitch"), action.value);
  if (action.value?.value !== undefined) {
    check("relative", typed.value("AbsoluteOrRelative", 0) === 1, action.relative);
  }
}

export function compareEvent(check, typed, event) {
  const actions = typed
    .all("ChildrenList/Action")
    .filter((action) => action.value("Inclusion", true));
  check(
    "actions",
    actions.map(({ id }) => id),
    event.actions.map(({ id }) => id),
  );
  check("event limit", typed.value("InstanceLimit", 0), event.limit?.instances ?? 0);
  for (const action of actions) {
    const read = event.actions.find(({ id }) => id === action.id);
    if (read) compareAction(check, action, read);
  }
}

export function compareParameter(check, typed, { defaultValue, ramp }) {
  check("default", typed.value("InitialValue", 50), defaultValue);
  const rates = (kind, name, fallback) => ({
    kind,
    up: typed.value(`${name}Up`, fallback),
    down: typed.value(`${name}Down`, fallback),
  });
  const ramps = [undefined, rates("slew", "SlewRate", 50), rates("filter", "FilterTime", 0)];
  check("ramp", ramps[typed.value("RTPCRamping", 0)], ramp);
}

export function compareStateGroup(check, typed, group) {
  check("fade of state", typed.value("DefaultTransitionTime", 1), group.defaultTransition);
}

const MODULATOR_PROPERTIES = {
  ModulatorLfo: {
    LfoDepth: ["depth", 100],
    LfoFrequency: ["frequency", 1],
    LfoPWM: ["pulseWidth", 50],
  },
  ModulatorEnvelope: {
    EnvelopeAttackTime: ["attack", 0.2],
    EnvelopeAttackCurve: ["attackCurve", 50],
    EnvelopeDecayTime: ["decay", 0.2],
    EnvelopeSustainLevel: ["sustainLevel", 100],
    EnvelopeReleaseTime: ["release", 0.5],
  },
};

export function compareModulator(check, typed, modulator) {
  for (const [name, [key, fallback]] of Object.entries(MODULATOR_PROPERTIES[typed.tag])) {
    check(name, typed.value(name, fallback), modulator.properties[key] ?? fallback);
  }
  const scopes = ["voice", "event", "object", "global"];
  check("scope", scopes[typed.value("ModulatorScope", 1)], modulator.scope);
  if (modulator.kind === "envelope") {
    check("stops playback", typed.value("EnvelopeStopPlayback", true), modulator.stopsPlayback);
  }
}
