import type { Engine, Listener } from "../../engine/index.ts";
import { sceneOf } from "./scene.ts";

/** A probe is an emitter, whose moves its listener has to be told of. */
function watchProbe(engine: Engine, listener: Listener): void {
  let version = -1;
  engine.observe({
    beforeBlock: () => {
      const { probe } = listener;
      if (!probe) return;
      if (!engine.emitters.has(probe.id)) listener.probe = undefined;
      else if (probe.version === version) return;
      version = probe.version;
      listener.moved();
    },
  });
}

/** Emitter 0 gives the job back to the listener. */
export function command(engine: Engine, id: number, listenerId: number): void {
  const listener = sceneOf(engine).listeners.get(listenerId);
  if (!listener) return;
  engine.use(() => watchProbe(engine, listener), listener);
  listener.probe = id ? engine.emitter(id) : undefined;
  if (listener.probe) listener.probe.version++;
  listener.moved();
}
