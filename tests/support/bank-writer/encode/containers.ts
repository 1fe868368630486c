import type { Bank } from "../bank.ts";
import { type Bytes, f32, flags, list, milliseconds, u16, u32, u8 } from "../bytes.ts";
import { idOf, type PlacedNode } from "../project.ts";
import type { Ref } from "../spec/common.ts";
import type { BlendSpec, NodeSpec, RandomSequenceSpec, SwitchSpec } from "../spec/nodes.ts";
import { input, rtpcs } from "./controls.ts";
import { choice, points } from "./curves.ts";
import { childList, nodeBase } from "./mixable.ts";
import { withRange } from "./properties.ts";

const TRANSITIONS = [
  "none",
  "crossfadeAmplitude",
  "crossfadePower",
  "delay",
  "sampleAccurate",
  "triggerRate",
];

export const storedWeight = (weight = 50): number => Math.round(weight * 1000);

export function randomSequence(bank: Bank, node: PlacedNode, spec: RandomSequenceSpec): Bytes {
  const order = choice(["random", "shuffle", "sequence"], spec.order ?? "random");
  return [
    nodeBase(bank, node),
    u16(...withRange(spec.loops ?? 1)),
    f32(...withRange(spec.transitionDuration ?? 1, 1000)),
    u16(spec.avoidRepeats ?? 1),
    u8(choice(TRANSITIONS, spec.transition ?? "none"), order === 1, order === 2),
    flags(
      false,
      spec.resetsOnPlay ?? true,
      spec.reversesAtEnd,
      spec.continuous,
      spec.globalHistory ?? true,
    ),
    childList(node),
    list(u16, spec.playlist ?? node.children.map(({ name }) => name), (item) =>
      u32(
        bank.project.node(item),
        storedWeight(node.children.find(({ name }) => name === item)?.spec.weight),
      ),
    ),
  ];
}

export function switchContainer(bank: Bank, node: PlacedNode, spec: SwitchSpec): Bytes {
  const { project } = bank;
  const kind = project.groupKind(spec.group);
  const childId = (child: NodeSpec | Ref): number =>
    project.node(
      typeof child === "object"
        ? node.children.find((placed) => placed.spec === child)?.name
        : child,
    );
  return [
    nodeBase(bank, node),
    u8(kind === "state"),
    u32(project.group(kind, spec.group), project.value(kind, spec.group, spec.defaultValue)),
    u8(spec.continuous),
    childList(node),
    list(u32, Object.entries(spec.cases), ([value, children]) => [
      u32(project.value(kind, spec.group, value)),
      list(u32, [children].flat(), (child) => u32(childId(child))),
    ]),
    list(u32, node.children, ({ name, spec: { onSwitch = {} } }) => [
      u32(idOf(name)),
      flags(onSwitch.firstOnly, onSwitch.continuesAcrossChanges ?? spec.continuous),
      u8(!onSwitch.playsToEnd),
      u32(milliseconds(onSwitch.fadeOut), milliseconds(onSwitch.fadeIn)),
    ]),
  ];
}

export function blend(bank: Bank, node: PlacedNode, spec: BlendSpec): Bytes {
  return [
    nodeBase(bank, node),
    childList(node),
    list(u32, spec.tracks, ({ crossfade, children, rtpcs: curves }, index) => [
      u32(idOf(`${node.name}_track${index}`)),
      rtpcs(bank, `${node.name}_track${index}`, curves),
      input(bank, typeof crossfade === "object" ? crossfade : { parameter: crossfade ?? 0 }),
      list(u32, Object.entries(children), ([child, gain]) => [
        u32(bank.project.node(child)),
        points(u32, gain),
      ]),
    ]),
    u8(spec.continuous),
  ];
}
