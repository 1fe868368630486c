import type {
  BuiltInParameter,
  Parameter,
  Settings,
  StateGroup,
  SwitchGroup,
} from "../../model/syncs.ts";
import { OBSTACLE_CURVES, OLDER_OBSTACLE_CURVES } from "./codes/attenuation-curves.ts";
import type { BankContents } from "./contents.ts";
import { choose, Malformed, type Cursor } from "./cursor.ts";
import type { Layout } from "./layout.ts";
import { readCurve } from "./parts/curves.ts";
import { readInput, stateId } from "./parts/syncs.ts";

const FILTERS = ["sum", "highest"] as const;
const RAMPS = [undefined, "slew", "filter"] as const;
export const BUILT_INS: (BuiltInParameter | undefined)[] = [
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
const TEXTURE_PROPERTIES_SIZE = 24;

function readStateGroup(cursor: Cursor): StateGroup {
  return {
    id: cursor.u32(),
    values: [],
    defaultTransition: cursor.milliseconds(),
    transitions: cursor.list(cursor.u32(), () => ({
      from: stateId(cursor.u32()),
      to: stateId(cursor.u32()),
      time: cursor.milliseconds(),
    })),
  };
}

function readSwitchGroup(cursor: Cursor, layout: Layout): SwitchGroup {
  const id = cursor.u32();
  const { id: parameter, kind } = readInput(cursor, layout);
  const steps = cursor.list(cursor.u32(), () => {
    const step = { x: cursor.f32(), value: cursor.u32() };
    cursor.skip(4); // A curve shape, always constant.
    return step;
  });
  const drivenBy = { parameter, steps, ...(kind === "midi" && { midi: true }) };
  return parameter === 0 ? { id, values: [] } : { id, values: [], drivenBy };
}

function readParameter(cursor: Cursor): Parameter {
  const parameter: Parameter = { id: cursor.u32(), defaultValue: cursor.f32() };
  const ramp = cursor.u32();
  const rates = { up: cursor.f32(), down: cursor.f32() };
  const builtIn = cursor.u8();
  if (ramp !== 0) parameter.ramp = { kind: choose(RAMPS, ramp, "kind of ramp"), ...rates };
  if (builtIn !== 0) parameter.builtIn = choose(BUILT_INS, builtIn, "built-in parameter");
  return parameter;
}

/** The STMG chunk: project settings and game syncs. */
export function readGlobalSettings(cursor: Cursor, layout: Layout, contents: BankContents): void {
  const { has } = layout;
  const settings = {
    filters: choose(FILTERS, has.filterBehaviour ? cursor.u16() : 0, "filter behaviour"),
    volumeThreshold: cursor.f32(),
    maxVoices: cursor.u16(),
  };
  if (has.virtualVoiceWarning) cursor.skip(2); // How many virtual voices make the profiler warn.
  const shelfEmphasis = has.shelfFilter ? cursor.f32() : 0;
  const stateGroups = cursor.list(cursor.u32(), () => readStateGroup(cursor));
  const switchGroups = cursor.list(cursor.u32(), () => readSwitchGroup(cursor, layout));
  const parameters = cursor.list(cursor.u32(), () => readParameter(cursor));
  contents.textures = cursor.list(cursor.u32(), () => {
    const id = cursor.u32();
    cursor.skip(TEXTURE_PROPERTIES_SIZE);
    return id;
  });
  cursor.expectEnd();

  contents.settings = {
    ...contents.settings,
    ...settings,
    ...(shelfEmphasis && { shelfEmphasis }),
  };
  for (const group of stateGroups) contents.stateGroups.set(group.id, group);
  for (const group of switchGroups) contents.switchGroups.set(group.id, group);
  for (const parameter of parameters) contents.parameters.set(parameter.id, parameter);
}

/** The ENVS chunk: the project's curves. Call it after the bank's attenuations are read. */
export function readObstacleCurves(cursor: Cursor, { has }: Layout, contents: BankContents): void {
  const obstacleCurves: Settings["obstacleCurves"] = {};
  if (has.obstacleAttenuation) {
    const id = cursor.u32();
    const attenuation = contents.attenuations.get(id);
    if (id !== 0 && !attenuation) throw new Malformed(`the bank lacks attenuation ${id}`);
    for (const name of OBSTACLE_CURVES) {
      const curve = attenuation?.curves[name];
      if (curve && curve !== "project") obstacleCurves[name] = curve;
    }
  } else {
    for (const name of OLDER_OBSTACLE_CURVES.slice(0, has.fourObstacles ? 12 : 6)) {
      const enabled = cursor.flag();
      const curve = readCurve(cursor);
      if (enabled) obstacleCurves[name] = curve;
    }
  }
  cursor.expectEnd();
  contents.settings = { ...contents.settings, obstacleCurves };
}
