import { lineage, Voice, type Bus } from "../../engine/index.ts";
import { decibelCurve } from "../../link/curves.ts";
import { FACTORY_CURVES } from "../../link/spatial/factory-curves.ts";
import type { ObstacleCurves } from "../../link/spatial/project-obstacles.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";

export const OBSTACLES = ["obstruction", "occlusion", "diffraction", "transmission"] as const;

/** The curves of a new Wwise project before 2025.1, which the compiler leaves out. */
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

function createFactoryCurves(): ObstacleCurves {
  const entries = Object.entries(FACTORY_CURVES);
  return Object.fromEntries(entries.map(([name, points]) => [name, decibelCurve(points)]));
}

/** A feature that may hold curves: a sound's positioning, or the project's on a root bus. */
interface CurveHolder {
  readonly kind: string;
  readonly obstacles?: ObstacleCurves;
  readonly attenuation?: CurveHolder;
}

/** One property's curve for each of `OBSTACLES`: the attenuation's, else the project's. */
export function curvesOf(
  subject: Voice | Bus,
  property: "Volume" | "LowPass" | "HighPass" | "Shelf",
): (Curve | null)[] {
  const holders = subject instanceof Voice ? subject.holders : lineage(subject.record);
  const own = (holders[0].features ?? []) as readonly CurveHolder[];
  const root = (holders.at(-1)!.features ?? []) as readonly CurveHolder[];
  const tables = [...own.map(({ attenuation }) => attenuation), ...root];
  const isFactory = root.some(({ kind }) => kind === "factoryObstacles");
  const factory = isFactory ? subject.engine.use(createFactoryCurves) : undefined;
  return OBSTACLES.map((obstacle) => {
    const name = `${obstacle}${property}` as const;
    const usual = factory ? factory[name] : USUAL_CURVES[property];
    const curves = tables.map((table) => table?.obstacles?.[name]);
    return [...curves, usual ?? null].find((curve) => curve !== undefined)!;
  });
}
