import type { Engine, Voice } from "../../engine/index.ts";
import type { Obstacle, ObstacleCurves } from "../../link/spatial/project-obstacles.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";
import { curveAt } from "../modifiers/curve.ts";
import { sceneOf } from "./scene.ts";

const OBSTACLES = ["obstruction", "occlusion", "diffraction", "transmission"] as const;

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

/** One property's curve for each obstacle: the attenuation's, else the project's. */
function curvesOf(voice: Voice, property: "Volume" | "LowPass" | "HighPass"): (Curve | null)[] {
  const own = (voice.node.features ?? []) as readonly CurveHolder[];
  const root = (voice.holders.at(-1)!.features ?? []) as readonly CurveHolder[];
  const tables = [...own.map(({ attenuation }) => attenuation), ...root];
  return OBSTACLES.map((obstacle) => {
    const curves = tables.map((table) => table?.obstacles?.[`${obstacle}${property}`]);
    return [...curves, USUAL_CURVES[property] ?? null].find((curve) => curve !== undefined)!;
  });
}

function addStage(voice: Voice, amounts: Record<Obstacle, number>): void {
  const { outlet } = voice;
  const { dry } = outlet;
  const volumes = curvesOf(voice, "Volume");
  const lowPasses = curvesOf(voice, "LowPass");
  const highPasses = curvesOf(voice, "HighPass");
  const valueOf = (curves: (Curve | null)[], index: number): number => {
    const curve = curves[index];
    return curve ? curveAt(curve, amounts[OBSTACLES[index]]) : 0;
  };
  // Obstruction and diffraction act on the dry sound alone; the other two on sends as well.
  const shared = (curves: (Curve | null)[]): number =>
    Math.max(valueOf(curves, 1), valueOf(curves, 3));
  const further = (curves: (Curve | null)[]): number =>
    Math.max(Math.max(valueOf(curves, 0), valueOf(curves, 2)) - shared(curves), 0);

  outlet.stages.add("obstacles", () => {
    outlet.volume += valueOf(volumes, 1) + valueOf(volumes, 3);
    dry.volume += valueOf(volumes, 0) + valueOf(volumes, 2);
    outlet.lowPass += shared(lowPasses);
    dry.lowPass += further(lowPasses);
    outlet.highPass += shared(highPasses);
    dry.highPass += further(highPasses);
  });
  voice.stale = true;
}

function watchVoices(engine: Engine): void {
  const scene = sceneOf(engine);
  engine.observe({
    attached: (voice) => {
      const { obstacles } = scene.placement(voice.emitter);
      if (obstacles) addStage(voice, obstacles);
    },
  });
}

/** `amount` is from 0 to 100. */
export function command(engine: Engine, id: number, obstacle: Obstacle, amount: number): void {
  const emitter = engine.emitter(id);
  const placement = sceneOf(engine).placement(emitter);
  engine.use(watchVoices);
  if (!placement.obstacles) {
    placement.obstacles = { obstruction: 0, occlusion: 0, diffraction: 0, transmission: 0 };
    for (const voice of engine.voices) {
      if (voice.emitter === emitter) addStage(voice, placement.obstacles);
    }
  }
  if (placement.obstacles[obstacle] === amount) return;
  placement.obstacles[obstacle] = amount;
  emitter.version++;
}
