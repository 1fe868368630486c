import { isDeepStrictEqual } from "node:util";
import type { Attenuation, ObstacleCurve } from "../../model/nodes.ts";
import type { Curve } from "../../model/values.ts";
import { DISTANCE_CURVES, distanceCurve, maxDistanceOf } from "../analysis/positioning.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, ifSet, type Code, type Declaration, type Fields } from "../code.ts";
import { lowerCurve } from "../controls/curves.ts";
import { lowerModifiers, reportUnknownControls } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

const OBSTACLES = ["obstruction", "occlusion", "diffraction", "transmission"] as const;
const OBSTACLE_PROPERTIES = ["Volume", "LowPass", "HighPass"] as const;
const OBSTACLE_CURVES = OBSTACLES.flatMap((obstacle) =>
  OBSTACLE_PROPERTIES.map((property): ObstacleCurve => `${obstacle}${property}`),
);
const CONE = ["coneInner", "coneOuter", "coneVolume", "coneLowPass", "coneHighPass"];

/** The curves of a new Wwise project, which the kernel assumes. */
const USUAL_OBSTACLE_CURVES: Record<string, Fields> = {
  Volume: {
    scaling: "decibels",
    points: [
      [0, 0],
      [100, -1],
    ],
  },
  LowPass: {
    scaling: undefined,
    points: [
      [0, 0],
      [100, 100],
    ],
  },
};

/** Null for a curve that is absent or changes nothing. */
function curveCode(curve: Curve | undefined): Fields | null {
  return curve?.points.some(({ y }) => y) ? lowerCurve(curve) : null;
}

/** Leaves out a table with nothing in it. */
function tableOf(entries: (readonly [string, Code])[]): Fields | undefined {
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function ownObstacles({ curves }: Attenuation): Fields | undefined {
  // Older banks have no slots for these curves, and always use the project's.
  if (!OBSTACLE_CURVES.some((name) => curves[name])) return undefined;
  return tableOf(
    OBSTACLE_CURVES.flatMap((name) => {
      const curve = curves[name];
      return curve === "project" ? [] : [[name, curveCode(curve)] as const];
    }),
  );
}

/** The feature that carries the project's obstacle curves, unless they are the usual ones. */
export function lowerProjectObstacles({ title }: Lowering): Code {
  const curves = title.settings.obstacleCurves;
  // Older projects have curves for two obstacles, which serve for the other two.
  const hasAll = Object.keys(curves).some((name) => /^(diffraction|transmission)/.test(name));
  const unusual = tableOf(
    OBSTACLES.flatMap((obstacle, index) =>
      OBSTACLE_PROPERTIES.flatMap((property) => {
        const code = curveCode(curves[`${OBSTACLES[hasAll ? index : index % 2]}${property}`]);
        const usual = isDeepStrictEqual(code, USUAL_OBSTACLE_CURVES[property] ?? null);
        return usual ? [] : [[obstacle + property, code] as const];
      }),
    ),
  );
  return unusual && call("projectObstacles", unusual);
}

export function lowerAttenuation(lowering: Lowering, attenuation: Attenuation): Declaration {
  const place = placeOf("attenuation", attenuation);
  return lowering.declare(lowering.headOf("attenuation", "Attenuation", place), () => {
    reportUnknownControls(lowering, { rtpcs: attenuation.rtpcs, states: [] }, place);
    const codes = DISTANCE_CURVES.map((name) => {
      const code = curveCode(distanceCurve(attenuation, name));
      if (!name.endsWith("SendVolume")) return [name, code ?? undefined];
      const followsDry = isDeepStrictEqual(
        code,
        curveCode(distanceCurve(attenuation, "dryVolume")),
      );
      return [name, followsDry ? undefined : code];
    });
    const { cone } = attenuation;
    const modifiers = cone ? lowerModifiers(lowering, attenuation, CONE, place) : [];
    return call("attenuation", {
      maxDistance: maxDistanceOf(attenuation),
      ...Object.fromEntries(codes),
      heightSpread: ifSet(attenuation.heightSpread),
      shapers: cone && [
        call("cone", {
          coneInner: cone.inner,
          coneOuter: cone.outer,
          coneVolume: ifSet(cone.volume),
          coneLowPass: ifSet(cone.lowPass),
          coneHighPass: ifSet(cone.highPass),
          modifiers: modifiers.length ? modifiers : undefined,
        }),
      ],
      obstacles: ownObstacles(attenuation),
    });
  });
}
