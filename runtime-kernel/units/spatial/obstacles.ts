import type { Engine, Voice } from "../../engine/index.ts";
import type { Obstacle } from "../../link/spatial/project-obstacles.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";
import { curveAt } from "../modifiers/curve.ts";
import { shelvesOf } from "../shelf/shelves.ts";
import { curvesOf, OBSTACLES } from "./obstacle-curves.ts";
import { sceneOf } from "./scene.ts";

function addStage(voice: Voice, amounts: Record<Obstacle, number>): void {
  const { outlet } = voice;
  const { dry } = outlet;
  const volumes = curvesOf(voice, "Volume");
  const lowPasses = curvesOf(voice, "LowPass");
  const highPasses = curvesOf(voice, "HighPass");
  const shelfGains = curvesOf(voice, "Shelf");
  const shelves = shelfGains.some(Boolean) ? shelvesOf(voice) : undefined;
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
    if (!shelves) return;
    shelves.all += valueOf(shelfGains, 1) + valueOf(shelfGains, 3);
    shelves.dry += valueOf(shelfGains, 0) + valueOf(shelfGains, 2);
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
