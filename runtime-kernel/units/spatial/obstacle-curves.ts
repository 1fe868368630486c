import { lineage, Voice, type Bus } from "../../engine/index.ts";
import type { ObstacleCurves } from "../../link/spatial/project-obstacles.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";

export const OBSTACLES = ["obstruction", "occlusion", "diffraction", "transmission"] as const;

/** The curves of a new Wwise project, which the compiler leaves out. */
const USUAL_CURVES: Record<string, Curve> = {
  Volume: {
    scaling: "decibels",
    points: [
      [0, 0],
      [100, -1],
    ],
  },
  LowPass: {
    points: [
      [0, 0],
      [100, 100],
    ],
  },
};

/** A feature that may hold curves: a sound's positioning, or the project's on a root bus. */
interface CurveHolder {
  readonly kind: string;
  readonly obstacles?: ObstacleCurves;
  readonly attenuation?: CurveHolder;
}

/** One property's curve for each of `OBSTACLES`: the attenuation's, else the project's. */
export function curvesOf(
  subject: Voice | Bus,
  property: "Volume" | "LowPass" | "HighPass",
): (Curve | null)[] {
  const holders = subject instanceof Voice ? subject.holders : lineage(subject.record);
  const own = (holders[0].features ?? []) as readonly CurveHolder[];
  const root = (holders.at(-1)!.features ?? []) as readonly CurveHolder[];
  const tables = [...own.map(({ attenuation }) => attenuation), ...root];
  return OBSTACLES.map((obstacle) => {
    const curves = tables.map((table) => table?.obstacles?.[`${obstacle}${property}`]);
    return [...curves, USUAL_CURVES[property] ?? null].find((curve) => curve !== undefined)!;
  });
}
