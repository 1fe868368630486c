import { isDeepStrictEqual } from "node:util";
import { decibelCurve } from "../../../runtime-kernel/link/curves.ts";
import { FACTORY_CURVES } from "../../../runtime-kernel/link/spatial/factory-curves.ts";
import type { Attenuation, ObstacleCurve } from "../../model/nodes.ts";
import { propertiesReaching } from "../../model/properties.ts";
import type { Curve } from "../../model/values.ts";
import { distanceCurve, maxDistanceOf, type DistanceCurve } from "../analysis/positioning.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, type Code, type Reference } from "../code/call.ts";
import type { Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf } from "../code/values.ts";
import { lowerCurve } from "../controls/curves.ts";
import { lowerModifiers, reportUnknownControls } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

const OBSTACLES = ["obstruction", "occlusion", "diffraction", "transmission"] as const;
const OBSTACLE_PROPERTIES = ["Volume", "LowPass", "HighPass", "Shelf"] as const;
const OBSTACLE_CURVES = OBSTACLES.flatMap((obstacle) =>
  OBSTACLE_PROPERTIES.map((property): ObstacleCurve => `${obstacle}${property}`),
);

type ObstacleCurves = Partial<Record<ObstacleCurve, Code<Kernel.Curve> | null>>;

function line(scaling: Curve["scaling"], end: number): Curve {
  return {
    scaling,
    points: [
      { x: 0, y: 0, shape: "linear" },
      { x: 100, y: end, shape: "linear" },
    ],
  };
}

/** The curves of a new Wwise project before 2025.1, which the kernel assumes. */
const USUAL_OBSTACLE_CURVES = {
  Volume: line("decibels", -1),
  LowPass: line("none", 100),
  HighPass: undefined,
  Shelf: undefined,
};

/** A bank holds 32-bit floats. */
const SAME_WITHIN = 1e-5;

function isFactoryCurve(name: ObstacleCurve, curve: Curve | undefined): boolean {
  const typed = FACTORY_CURVES[name];
  if (!typed) return !curveCode(curve);
  if (curve?.scaling !== "decibels" || curve.points.length !== typed.length) return false;
  return decibelCurve(typed).points.every(([x, y, shape = "linear"], index) => {
    const point = curve.points[index];
    const isNear = Math.max(Math.abs(point.x - x), Math.abs(point.y - y)) < SAME_WITHIN;
    // A bank marks a level stretch as constant.
    const isLevel = (curve.points.at(index + 1) ?? point).y === point.y;
    return isNear && (point.shape === shape || isLevel);
  });
}

/** Null for a curve that is absent or changes nothing. */
function curveCode(curve: Curve | undefined): Code<Kernel.Curve> | null {
  return curve?.points.some(({ y }) => y) ? lowerCurve(curve) : null;
}

/** Leaves out a table with nothing in it. */
function tableOf(
  entries: (readonly [ObstacleCurve, Code<Kernel.Curve> | null])[],
): ObstacleCurves | undefined {
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function ownObstacles({ title }: Lowering, { curves }: Attenuation): ObstacleCurves | undefined {
  // Older banks have no slots for these curves, and always use the project's.
  if (!OBSTACLE_CURVES.some((name) => curves[name])) return undefined;
  return tableOf(
    OBSTACLE_CURVES.flatMap((name) => {
      const curve = curves[name];
      const neitherHasIt = name.endsWith("Shelf") && !curve && !title.settings.obstacleCurves[name];
      return curve === "project" || neitherHasIt ? [] : [[name, curveCode(curve)] as const];
    }),
  );
}

/** The feature that carries the project's obstacle curves, unless they are the usual ones. */
export function lowerProjectObstacles({ title }: Lowering): Reference<Kernel.Feature> | undefined {
  const curves = title.settings.obstacleCurves;
  if (OBSTACLE_CURVES.every((name) => isFactoryCurve(name, curves[name]))) {
    return call("factoryObstacles");
  }
  // Older projects have curves for two obstacles, which serve for the other two.
  const hasAll = OBSTACLES.slice(2).some((obstacle) =>
    OBSTACLE_PROPERTIES.some((property) => curves[`${obstacle}${property}`]),
  );
  const unusual = tableOf(
    OBSTACLES.flatMap((obstacle, index) =>
      OBSTACLE_PROPERTIES.flatMap((property) => {
        const code = curveCode(curves[`${OBSTACLES[hasAll ? index : index % 2]}${property}`]);
        const usual = isDeepStrictEqual(code, curveCode(USUAL_OBSTACLE_CURVES[property]));
        return usual ? [] : [[`${obstacle}${property}`, code] as const];
      }),
    ),
  );
  return unusual && call("projectObstacles", unusual);
}

export function lowerAttenuation(
  lowering: Lowering,
  attenuation: Attenuation,
): Declaration<Kernel.Attenuation> {
  const place = placeOf("attenuation", attenuation);
  return lowering.declare(lowering.headOf("attenuation", "Attenuation", place), () => {
    reportUnknownControls(lowering, { rtpcs: attenuation.rtpcs, states: [] }, place);
    const curveOf = (name: DistanceCurve): Code<Kernel.Curve> | null =>
      curveCode(distanceCurve(attenuation, name));
    const dry = curveOf("dryVolume");
    const unlessDry = (code: typeof dry): typeof dry | undefined =>
      isDeepStrictEqual(code, dry) ? undefined : code;
    const { cone } = attenuation;
    const shelf = curveOf("shelf");
    const modifiers = cone
      ? lowerModifiers(lowering, attenuation, propertiesReaching("cone"), place)
      : [];
    return call("attenuation", {
      maxDistance: maxDistanceOf(attenuation),
      dryVolume: dry ?? undefined,
      userSendVolume: unlessDry(curveOf("userSendVolume")),
      gameSendVolume: unlessDry(curveOf("gameSendVolume")),
      lowPass: curveOf("lowPass") ?? undefined,
      highPass: curveOf("highPass") ?? undefined,
      spread: curveOf("spread") ?? undefined,
      focus: curveOf("focus") ?? undefined,
      heightSpread: ifSet(attenuation.heightSpread),
      shapers: listOf([
        shelf ? call("distanceShelf", shelf) : undefined,
        cone &&
          call("cone", {
            coneInner: cone.inner,
            coneOuter: cone.outer,
            coneVolume: ifSet(cone.volume),
            coneLowPass: ifSet(cone.lowPass),
            coneHighPass: ifSet(cone.highPass),
            modifiers: modifiers.length ? modifiers : undefined,
          }),
      ]),
      obstacles: ownObstacles(lowering, attenuation),
    });
  });
}
