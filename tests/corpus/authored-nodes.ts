import { compareRtpcs } from "./authored-curves.ts";

/** Properties that every node has of its own. Each defaults to 0. */
const RELATIVE = {
  Volume: "volume",
  Pitch: "pitch",
  Lowpass: "lowPass",
  Highpass: "highPass",
  MakeUpGain: "makeUpGain",
  BusVolume: "busVolume",
  InitialDelay: "initialDelay",
};

const CONTROLLED = {
  ...RELATIVE,
  OutputBusVolume: "outputBusVolume",
  PlaybackSpeed: "playbackSpeed",
  Priority: "priority",
  CenterPercentage: "centerPercent",
  MaxSoundPerInstance: "instanceLimit",
  EnableAttenuation: "attenuationEnabled",
  PlayMechanismSpecialTransitionsValue: "transitionDuration",
  BypassEffect0: "bypassEffect0",
  BypassEffect1: "bypassEffect1",
};

function compareStates(check, typed, bindings) {
  for (const entry of typed.all("StateInfo/CustomStateList/CustomState")) {
    const { id } = entry.first("StateRef");
    const values = entry.first("CustomState");
    const read = bindings.flatMap(({ states }) => states).filter((state) => state.id === id);
    for (const { name } of values.all("PropertyList/Property")) {
      const value = read.map((state) => state.values[CONTROLLED[name]]).find((found) => found);
      check(`state ${name}`, Number(values.value(name, 0)), value ?? 0);
    }
  }
}

function comparePositioning(check, typed, { positioning, properties }, isBus) {
  const listenerRelative = typed.value("ListenerRelativeRouting", !isBus);
  check("listener-relative", listenerRelative, positioning.listenerRelative);
  const panners = ["direct", "balanceFade", "steering"];
  check("panner", panners[typed.value("SpeakerPanning", 0)], positioning.panner);
  if (!listenerRelative) return;
  const modes = ["none", "position", "positionAndOrientation"];
  check("spatialisation", modes[typed.value("3DSpatialization", 0)], positioning.spatialisation);
  check(
    "spatial mix",
    typed.value("SpeakerPanning3DSpatializationMix", 100),
    properties.spatialMix ?? 100,
  );
  check("diffraction", typed.value("EnableDiffraction", false), positioning.diffraction);
  check("attenuation on", typed.value("EnableAttenuation", true), positioning.attenuationEnabled);
  check("attenuation", typed.reference("Attenuation")?.id, positioning.attenuation);
  check(
    "hold emitter",
    typed.value("HoldEmitterPositionOrientation", false),
    positioning.holdEmitter,
  );
  const origins = [undefined, "emitter", "listener"];
  check("3D position", origins[typed.value("3DPosition", 0)], positioning.automation?.relativeTo);
}

function compareOverrides(check, typed, node) {
  const { properties } = node;
  const isBus = node.kind === "bus" || node.kind === "auxBus";
  const number = (name, key, fallback = 0) =>
    check(name, typed.value(name, fallback), properties[key] ?? fallback);
  function overrides(name, group) {
    const expected = isBus || node.parent === undefined || typed.value(name, false);
    check(name, expected, group !== undefined);
    return expected && group !== undefined;
  }

  if (overrides("OverridePositioning", node.positioning))
    comparePositioning(check, typed, node, isBus);
  if (overrides("OverrideGameAuxSends", node.usesGameSends)) {
    check("uses game sends", typed.value("UseGameAuxSends", false), node.usesGameSends);
    if (node.usesGameSends) number("GameAuxSendVolume", "gameSendVolume");
  }
  if (overrides("OverrideUserAuxSends", node.userSends)) {
    node.userSends.forEach((bus, slot) => {
      check(`user send ${slot}`, typed.reference(`UserAuxSend${slot}`)?.id ?? 0, bus);
      if (bus !== 0) number(`UserAuxSendVolume${slot}`, `userSend${slot}Volume`);
    });
  }
  overrides("OverrideEffect", node.effects);
  if (isBus) return;
  if (overrides("OverrideOutput", node.outputBus)) {
    check("output bus", typed.reference("OutputBus")?.id, node.outputBus);
    number("OutputBusVolume", "outputBusVolume");
    number("OutputBusLowpass", "outputBusLowPass");
    number("OutputBusHighpass", "outputBusHighPass");
  }
  if (overrides("OverridePriority", node.priority)) number("Priority", "priority", 50);
  if (overrides("OverrideVirtualVoice", node.virtual)) {
    const behaviours = ["continue", "kill", "virtual", "killIfFinite"];
    check(
      "below threshold",
      behaviours[typed.value("BelowThresholdBehavior", 0)],
      node.virtual.belowThreshold,
    );
  }
  if (overrides("OverrideAnalysis", node.normalisesLoudness)) {
    check("normalises", typed.value("EnableLoudnessNormalization", false), node.normalisesLoudness);
  }
}

/** Wwise folds the gain typed on a sound's source into the sound's make-up gain. */
function sourceOffset(typed) {
  const active = typed.forPlatform("ActiveSourceList/ActiveSource");
  return typed.project.byGuid.get(active?.attributes.ID)?.value("VolumeOffset", 0) ?? 0;
}

export function compareMixable(check, typed, node) {
  for (const [name, key] of Object.entries(RELATIVE)) {
    const offset = key === "makeUpGain" ? sourceOffset(typed) : 0;
    check(name, typed.value(name, 0) + offset, node.properties[key] ?? 0);
    check(`range of ${name}`, typed.range(name), node.randomisers[key]);
  }
  const limited = typed.value("UseMaxSoundPerInstance", false);
  check("limit", limited ? typed.value("MaxSoundPerInstance", 50) : 0, node.limit.max);
  if (limited) {
    check("global limit", typed.value("IsGlobalLimit", 0) === 1, node.limit.global);
    check("discards newest", typed.value("MaxReachedBehavior", 0) === 1, node.limit.discardsNewest);
  }
  compareOverrides(check, typed, node);
  compareRtpcs(check, typed, node.rtpcs, CONTROLLED);
  compareStates(check, typed, node.states);
}

export function compareBus(check, typed, bus) {
  const ducks = typed.all("DuckingList/DuckItem").map((item) => {
    const settings = item.first("DuckingParam");
    return {
      bus: item.first("BusRef").id,
      volume: settings.number("Volume"),
      fadeOut: settings.number("FadeOutTime"),
      fadeIn: settings.number("FadeInTime"),
      curve: settings.first("FadeCurve").text.replace("Fade", "").toLowerCase(),
      property: "volume",
    };
  });
  const byBus = (list) => list.toSorted((a, b) => a.bus - b.bus);
  check("ducks", byBus(ducks), byBus(bus.ducks));
  if (ducks.length > 0) check("duck recovery", typed.value("RecoveryTime", 1), bus.duckRecovery);
}

export function compareSound(check, typed, { loops }) {
  const count = typed.value("IsLoopingInfinite", true) ? 0 : typed.value("LoopCount", 2);
  check("loops", typed.value("IsLoopingEnabled", false) ? count : 1, loops.value);
}

export function compareRandomSequence(check, typed, node) {
  const randomOrder = typed.value("NormalOrShuffle", 1) === 1 ? "random" : "shuffle";
  const isRandom = typed.value("RandomOrSequence", 1) === 1;
  check("order", isRandom ? randomOrder : "sequence", node.order);
  check("continuous", typed.value("PlayMechanismStepOrContinuous", 1) === 0, node.continuous);
  check("global history", typed.value("GlobalOrPerObject", 1) === 1, node.globalHistory);
  if (isRandom) {
    const avoids = typed.value("RandomAvoidRepeating", true);
    check(
      "avoid repeats",
      avoids ? typed.value("RandomAvoidRepeatingCount", 1) : 0,
      node.avoidRepeats,
    );
    for (const child of typed.all("ChildrenList/*")) {
      const item = node.playlist.find((entry) => entry.node === child.id);
      if (item) check(`Weight of ${child.name}`, child.value("Weight", 50), item.weight);
    }
  }
  if (!node.continuous) return;
  const endless = typed.value("PlayMechanismInfiniteOrNumberOfLoops", 1) === 1;
  const count = endless ? 0 : typed.value("PlayMechanismLoopCount", 2);
  check("loops", typed.value("PlayMechanismLoop", false) ? count : 1, node.loops.value);
  const types = ["crossfadeAmplitude", "delay", "sampleAccurate", "triggerRate", "crossfadePower"];
  const type = types[typed.value("PlayMechanismSpecialTransitionsType", 0)];
  const transition = typed.value("PlayMechanismSpecialTransitions", false) ? type : "none";
  check("transition", transition, node.transition);
  if (transition === "none" || transition === "sampleAccurate") return;
  const name = "PlayMechanismSpecialTransitionsValue";
  const duration = { value: typed.value(name, 1), random: typed.range(name) };
  check("fade of transition", duration, node.transitionDuration);
}

export function compareSwitch(check, typed, node) {
  check("group", typed.reference("SwitchGroupOrStateGroup")?.id ?? 0, node.group.id);
  check("continuous", typed.value("SwitchBehavior", 0) === 1, node.continuous);
  for (const behaviour of typed.all("GroupingInfo/GroupingBehaviorList/GroupingBehavior")) {
    const child = behaviour.first("ItemRef");
    const read = node.childSettings.find((entry) => entry.node === child.id);
    if (!read || !node.continuous) continue;
    const fades = [behaviour.value("FadeInTime", 0), behaviour.value("FadeOutTime", 0)];
    check(`fade of ${child.name}`, fades, [read.fadeIn, read.fadeOut]);
    check(
      `continuing ${child.name}`,
      behaviour.value("ContinuePlay", false),
      read.continuesAcrossChanges,
    );
  }
}

export function compareBlend(check, typed, node) {
  check("continuous", typed.value("BlendBehavior", 0) === 1, node.continuous);
  for (const track of typed.all("BlendTrackList/BlendTrack")) {
    const read = node.tracks.find(({ id }) => id === track.id);
    if (!read) continue;
    const input =
      track.value("EnableCrossFading", false) && track.reference("LayerCrossFadeControlInput");
    check("crossfade input", input ? input.id : undefined, read.crossfade?.id);
    compareRtpcs(check, track, read.rtpcs, CONTROLLED);
  }
}
