import { effect } from "@preact/signals";
import * as kernel from "../../../runtime-kernel/host/index.ts";
import type { EmitterPlan } from "./scene.ts";

/** Keeps an emitter where the pad shows it. Returns the function that ends that. */
export function followEmitter(
  emitter: kernel.Emitter,
  { position, heading, obstruction, occlusion, sends }: EmitterPlan,
  buses: kernel.Bus[],
): () => void {
  const stops = [
    effect(() => {
      emitter.setPosition(position.value.right, 0, -position.value.ahead);
      kernel.setOrientation(emitter, Math.sin(heading.value), 0, -Math.cos(heading.value));
    }),
    effect(() => kernel.setObstruction(emitter, obstruction.value / 100)),
    effect(() => kernel.setOcclusion(emitter, occlusion.value / 100)),
    effect(() => {
      const levels = buses.map((bus) => ({ bus, level: (sends.value[bus.id] ?? 0) / 100 }));
      kernel.setAuxSends(emitter, levels);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
