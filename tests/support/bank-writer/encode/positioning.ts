import type { AttenuationCurve, ObstacleCurve } from "../../../../compiler/model/nodes.ts";
import type { Bank } from "../bank.ts";
import { type Bytes, f32, list, milliseconds, u32, u8 } from "../bytes.ts";
import type { AutomationSpec, PositioningSpec, Ref } from "../spec/common.ts";
import type { AttenuationSpec } from "../spec/title.ts";
import { rtpcs } from "./controls.ts";
import { choice, curve } from "./curves.ts";
import { useShared } from "./shared.ts";

export const OBSTACLE_CURVES = (
  ["obstruction", "occlusion", "diffraction", "transmission"] as const
).flatMap((obstacle): ObstacleCurve[] => [
  `${obstacle}Volume`,
  `${obstacle}LowPass`,
  `${obstacle}HighPass`,
]);
const DISTANCE_CURVES: AttenuationCurve[] = [
  "dryVolume",
  "gameSendVolume",
  "userSendVolume",
  "lowPass",
  "highPass",
  "spread",
  "focus",
];
const CONE_IDS = { coneVolume: 0x2d, coneLowPass: 0x2e, coneHighPass: 0x2f };
const NO_CURVE = -1;
const PROJECT_CURVE = -2;

function attenuation(bank: Bank, name: string, spec: AttenuationSpec): Bytes {
  const curves: Bytes[] = [];
  const slots: number[] = [];
  for (const key of [...DISTANCE_CURVES, ...OBSTACLE_CURVES]) {
    const given = spec.curves[key];
    if (given === undefined && key.endsWith("SendVolume")) slots.push(slots[0]);
    else if (given === undefined)
      slots.push(DISTANCE_CURVES.includes(key) ? NO_CURVE : PROJECT_CURVE);
    else if (given === null) slots.push(NO_CURVE);
    else if (given === "project") slots.push(PROJECT_CURVE);
    else slots.push(curves.push(curve(given, key)) - 1);
  }
  const { inner = 90, outer = 245, volume = -6, lowPass = 0, highPass = 0 } = spec.cone ?? {};
  return [
    u8(spec.heightSpread ?? true, spec.cone !== undefined),
    spec.cone ? f32(inner, outer, volume, lowPass, highPass) : [],
    u8(...slots, curves.length),
    curves,
    rtpcs(bank, name, spec.rtpcs, CONE_IDS),
  ];
}

export function useAttenuation(bank: Bank, ref: Ref): number {
  return useShared("attenuation", ref, bank.project.spec.attenuations, (name, spec) =>
    bank.add("attenuation", name, () => attenuation(bank, name, spec)),
  );
}

function automation({
  paths,
  order,
  continuous,
  newPathForEachSound,
  transition,
}: AutomationSpec): Bytes {
  const starts = paths.map(
    (_, index) => paths.slice(0, index).flatMap(({ points }) => points).length,
  );
  return [
    u8((order === "random" ? 1 : 0) | (continuous ? 2 : newPathForEachSound ? 4 : 0)),
    u32(milliseconds(transition)),
    list(
      u32,
      paths.flatMap(({ points }) => points),
      ({ x, y, z, duration }) => [f32(x, y, z), u32(milliseconds(duration))],
    ),
    list(u32, paths, ({ points }, index) => u32(starts[index], points.length)),
    paths.map(({ randomRange }) => f32(randomRange?.x, randomRange?.y, randomRange?.z)),
  ];
}

/** With no `spec`, the object takes its parent's positioning. */
export function positioning(spec: PositioningSpec | undefined): Bytes {
  if (!spec) return u8(0);
  const panner = choice(["direct", "balanceFade", "steering"], spec.panner ?? "direct");
  if (spec.listenerRelative === false) return u8(1 | (panner << 2));
  const positionType = !spec.automation ? 0 : spec.automation.relativeTo === "listener" ? 2 : 1;
  const options = [
    spec.attenuationEnabled ?? true,
    spec.holdEmitter,
    spec.holdListenerOrientation,
    spec.automation?.loops,
    spec.diffraction,
  ].reduce<number>((bits, option, index) => (option ? bits | (8 << index) : bits), 0);
  return [
    u8(3 | (panner << 2) | (positionType << 5)),
    u8(
      choice(["none", "position", "positionAndOrientation"], spec.spatialisation ?? "none") |
        options,
    ),
    spec.automation ? automation(spec.automation) : [],
  ];
}
