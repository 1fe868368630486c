import type { InstanceLimit, Mixable, NodeBase } from "../../../model/nodes.ts";
import { traitsOf } from "../../../model/properties.ts";
import type { Id, Property } from "../../../model/values.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { readRtpcs, readStates } from "./controls.ts";
import { addEffectControls, readEffectSlots } from "./effect-slots.ts";
import { readNoteSettings } from "./midi.ts";
import { addPositioning } from "./positioning.ts";
import { mixingControl, PROPERTY_GROUPS, SEND_SLOTS } from "./properties.ts";

const BELOW_THRESHOLD = ["continue", "kill", "virtual", "killIfFinite"] as const;
const ON_RETURN = ["fromStart", "fromElapsed", "resume"] as const;

export function isBus({ tag }: Authored): boolean {
  return tag === "Bus" || tag === "AuxBus";
}

/** A bus, and a node with no parent, inherits nothing. */
function overrides(object: Authored, flag: string): boolean {
  return isBus(object) || !object.parent || object.flag(flag);
}

/** The node whose settings of one group a node plays with. */
export function overrider(node: Authored, flag: string): Authored {
  return overrides(node, flag) ? node : overrider(node.parent!, flag);
}

export function addProperties(
  { properties, randomisers }: Mixable,
  object: Authored,
  names: Record<string, Property>,
): void {
  for (const [name, key] of Object.entries(names)) {
    const { value, random } = object.randomised(name);
    if (value !== traitsOf(key)!.default) properties[key] = value;
    if (random) randomisers[key] = random;
  }
}

function readLimit(object: Authored): InstanceLimit {
  return {
    max: object.flag("UseMaxSoundPerInstance") ? object.number("MaxSoundPerInstance") : 0,
    global: isBus(object) || object.flag("IsGlobalLimit"),
    ignoresParent: object.flag("IgnoreParentMaxSoundInstance"),
    discardsNewest: object.flag("MaxReachedBehavior"),
    usesVirtualBehaviour: object.flag("OverLimitBehavior"),
  };
}

function sendTarget(object: Authored, name: string): Id {
  const bus = object.reference(name);
  return bus?.included ? bus.id : 0;
}

function addSends(mixable: Mixable, object: Authored): void {
  if (overrides(object, "OverrideGameAuxSends")) {
    mixable.usesGameSends = object.flag("UseGameAuxSends");
    addProperties(mixable, object, PROPERTY_GROUPS.gameSends);
  }
  if (overrides(object, "OverrideUserAuxSends")) {
    mixable.userSends = SEND_SLOTS.map((slot) => sendTarget(object, `UserAuxSend${slot}`));
    addProperties(mixable, object, PROPERTY_GROUPS.userSends);
  }
  if (overrides(object, "OverrideEarlyReflections")) {
    mixable.reflectionsBus = sendTarget(object, "ReflectionsAuxSend");
    addProperties(mixable, object, PROPERTY_GROUPS.reflections);
  }
}

/** What nodes and buses share. */
export function readMixable(reading: Reading, object: Authored): Mixable {
  const limit = readLimit(object);
  const mixable: Mixable = {
    id: object.id,
    banks: reading.banks,
    properties: {},
    randomisers: {},
    limit,
    rtpcs: readRtpcs(reading, object, (name) =>
      name === "MaxSoundPerInstance" && !object.flag("UseMaxSoundPerInstance")
        ? null
        : mixingControl(name),
    ),
    states: readStates(object, mixingControl),
  };
  if (object.parent) mixable.parent = object.parent.id;
  addProperties(mixable, object, PROPERTY_GROUPS.own);
  addSends(mixable, object);
  if (overrides(object, "OverrideOutput")) addProperties(mixable, object, PROPERTY_GROUPS.output);
  if (overrides(object, "OverridePositioning")) addPositioning(reading, mixable, object);
  if (overrides(object, "OverrideEffect")) {
    mixable.effects = readEffectSlots(reading, object);
    addEffectControls(reading, mixable, object);
  }
  return mixable;
}

/** What is sent to a bus that the platform excludes goes to the one above it. */
function outputOf(node: Authored): Authored | undefined {
  let bus = node.reference("OutputBus");
  while (bus && !bus.included) bus = bus.parent;
  return bus ?? node.project.every("Bus").find(({ parent }) => !parent);
}

export function readNodeBase(reading: Reading, node: Authored): NodeBase {
  const base: NodeBase = readMixable(reading, node);
  addProperties(base, node, PROPERTY_GROUPS.node);
  if (overrides(node, "OverrideOutput")) base.outputBus = outputOf(node)?.id;
  if (overrides(node, "OverridePriority")) {
    base.priority = { usesDistanceOffset: node.flag("PriorityDistanceFactor") };
    addProperties(base, node, PROPERTY_GROUPS.priority);
  }
  if (overrides(node, "OverrideVirtualVoice")) {
    base.virtual = {
      belowThreshold: node.choice("BelowThresholdBehavior", BELOW_THRESHOLD),
      onReturn: node.choice("VirtualVoiceQueueBehavior", ON_RETURN),
    };
  }
  if (overrides(node, "OverrideHdrEnvelope")) {
    base.tracksHdrEnvelope = node.flag("HdrEnableEnvelope");
    addProperties(base, node, PROPERTY_GROUPS.envelope);
  }
  if (overrides(node, "OverrideAnalysis")) {
    base.normalisesLoudness = node.flag("EnableLoudnessNormalization");
  }
  return { ...base, ...readNoteSettings(node) };
}
