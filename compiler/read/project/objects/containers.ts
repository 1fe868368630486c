import type {
  NodeBase,
  RandomSequenceContainer,
  SwitchChild,
  SwitchContainer,
} from "../../../model/nodes.ts";
import type { Id, Randomised } from "../../../model/values.ts";
import type { Authored } from "../document/authored.ts";
import { byNumber, type Reading } from "../reading.ts";
import { syncGroup } from "./controls.ts";
import { readNodeBase } from "./mixing.ts";

const TRANSITIONS = [
  "crossfadeAmplitude",
  "delay",
  "sampleAccurate",
  "triggerRate",
  "crossfadePower",
] as const;

export function readParentBase(reading: Reading, node: Authored): NodeBase & { children: Id[] } {
  return { ...readNodeBase(reading, node), children: reading.held(node.children()).sort(byNumber) };
}

function readLoops(node: Authored): Randomised {
  if (!node.flag("PlayMechanismLoop")) return { value: 1 };
  const isEndless = node.flag("PlayMechanismInfiniteOrNumberOfLoops");
  return isEndless ? { value: 0 } : node.randomised("PlayMechanismLoopCount");
}

/** Wwise narrows a range that would reach below 0. */
function readTransitionDuration(node: Authored): Randomised {
  const { value, random } = node.randomised("PlayMechanismSpecialTransitionsValue");
  return random
    ? { value, random: { ...random, min: Math.max(random.min, 0 - value) } }
    : { value };
}

export function readRandomSequence(reading: Reading, node: Authored): RandomSequenceContainer {
  const isRandom = node.flag("RandomOrSequence");
  const continuous = !node.flag("PlayMechanismStepOrContinuous");
  const items = isRandom ? node.children() : node.list("Playlist", "Playlist/ItemRef");
  const hasTransition = node.flag("PlayMechanismSpecialTransitions");
  return {
    kind: "randomSequence",
    ...readParentBase(reading, node),
    playlist: items
      .filter((item) => item.parent === node && reading.nodes.has(item))
      .map((item) => ({ node: item.id, weight: item.number("Weight") })),
    order: !isRandom ? "sequence" : node.flag("NormalOrShuffle") ? "random" : "shuffle",
    avoidRepeats: node.flag("RandomAvoidRepeating") ? node.number("RandomAvoidRepeatingCount") : 0,
    resetsOnPlay: node.flag("PlayMechanismResetPlaylistEachPlay"),
    reversesAtEnd: !node.flag("RestartBeginningOrBackward"),
    continuous,
    globalHistory: node.flag("GlobalOrPerObject"),
    loops: continuous ? readLoops(node) : { value: 1 },
    transition: hasTransition
      ? node.choice("PlayMechanismSpecialTransitionsType", TRANSITIONS)
      : "none",
    transitionDuration: readTransitionDuration(node),
  };
}

function readSwitchChildren(reading: Reading, node: Authored): SwitchChild[] {
  return node.inner("GroupingInfo/GroupingBehaviorList/GroupingBehavior").flatMap((behaviour) =>
    reading.held(behaviour.targets("ItemRef")).map((child) => ({
      node: child,
      firstOnly: behaviour.flag("FirstOccurenceOnly"),
      continuesAcrossChanges: behaviour.flag("ContinuePlay"),
      playsToEnd: false,
      fadeOut: behaviour.number("FadeOutTime"),
      fadeIn: behaviour.number("FadeInTime"),
    })),
  );
}

export function readSwitch(reading: Reading, node: Authored): SwitchContainer {
  const cases = node.elements("GroupingInfo/GroupingList/Grouping").flatMap((grouping) => {
    const items = node.targets("ItemList/ItemRef", grouping);
    const nodes = reading.held(items.filter(({ parent }) => parent === node));
    return node.targets("SwitchRef", grouping).map(({ id }) => ({ value: id, nodes }));
  });
  return {
    kind: "switch",
    ...readParentBase(reading, node),
    group: syncGroup(node.reference("SwitchGroupOrStateGroup", "GroupingInfo/GroupRef")),
    defaultValue: node.reference("DefaultSwitchOrState", "GroupingInfo/DefaultSwitchRef")?.id ?? 0,
    continuous: node.flag("SwitchBehavior"),
    cases,
    childSettings: readSwitchChildren(reading, node),
  };
}
