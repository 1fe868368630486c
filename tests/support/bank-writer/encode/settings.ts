import { type Bytes, chunk, f32, list, milliseconds, u16, u32, u8 } from "../bytes.ts";
import { idOf, type Project } from "../project.ts";
import type { Point } from "../spec/common.ts";
import type { ParameterSpec, StateGroupSpec } from "../spec/title.ts";
import { choice, curve, isLevel, shapeId } from "./curves.ts";
import { OBSTACLE_CURVES } from "./positioning.ts";

const BUILT_INS = [
  undefined,
  "distance",
  "azimuth",
  "elevation",
  "emitterCone",
  "obstruction",
  "occlusion",
  "listenerCone",
  "diffraction",
  "transmission",
];
const VIRTUAL_VOICE_WARNING = 50;

function stateGroup(project: Project, name: string): Bytes {
  const given = project.spec.states?.[name] ?? [];
  const spec: StateGroupSpec = Array.isArray(given) ? {} : given;
  return [
    u32(idOf(name), milliseconds(spec.defaultTransition ?? 1)),
    list(u32, spec.transitions, ({ from, to, time }) =>
      u32(project.value("state", name, from), project.value("state", name, to), milliseconds(time)),
    ),
  ];
}

function drivenSwitchGroups(project: Project): Bytes {
  const driven = Object.entries(project.spec.switches ?? {}).flatMap(([name, group]) =>
    Array.isArray(group) || !group.drivenBy ? [] : [{ name, ...group.drivenBy }],
  );
  return list(u32, driven, ({ name, parameter, midi, steps }) => [
    u32(idOf(name), midi ? Number(parameter) : project.parameter(parameter)),
    u8(midi ? 1 : 0),
    list(u32, steps, ({ x, value }) => [
      f32(x),
      u32(project.value("switch", name, value), shapeId("constant")),
    ]),
  ]);
}

function gameParameter(project: Project, name: string): Bytes {
  const given = project.spec.parameters?.[name] ?? 0;
  const { defaultValue, ramp, builtIn }: ParameterSpec =
    typeof given === "number" ? { defaultValue: given } : given;
  return [
    u32(idOf(name)),
    f32(defaultValue),
    u32(choice([undefined, "slew", "filter"], ramp?.kind)),
    f32(ramp?.up, ramp?.down),
    u8(choice(BUILT_INS, builtIn)),
  ];
}

/** Lists every game sync mentioned so far, so it is encoded last. */
export function globalSettings(project: Project): Bytes {
  const { filters, volumeThreshold = -80, maxVoices = 256 } = project.spec.settings ?? {};
  return chunk("STMG", [
    u16(filters === "highest" ? 1 : 0),
    f32(volumeThreshold),
    u16(maxVoices, VIRTUAL_VOICE_WARNING),
    list(u32, [...project.groups.state.keys()], (name) => stateGroup(project, name)),
    drivenSwitchGroups(project),
    list(u32, [...project.parameters], (name) => gameParameter(project, name)),
    list(u32, project.spec.settings?.textures, (name) => [u32(idOf(name)), f32(0, 0, 0, 0, 0, 0)]),
  ]);
}

export function obstacleSettings(project: Project): Bytes {
  const curves = OBSTACLE_CURVES.slice(0, 6).map((key) => {
    const given = project.spec.settings?.obstacleCurves?.[key];
    const usual: Point[] = [
      [0, 0],
      [100, isLevel(key) ? -Infinity : 100],
    ];
    const enabled = given === undefined ? !key.endsWith("HighPass") : given !== null;
    return [u8(enabled), curve(given ?? usual, key)];
  });
  return chunk("ENVS", curves);
}
