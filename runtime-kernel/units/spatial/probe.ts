import type { Engine } from "../../engine/index.ts";

/** A probe is an emitter, whose moves the listener has to be told of. */
function watchProbe(engine: Engine): void {
  const { listener } = engine;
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
export function command(engine: Engine, id: number): void {
  const { listener } = engine;
  engine.use(watchProbe);
  listener.probe = id ? engine.emitter(id) : undefined;
  if (listener.probe) listener.probe.version++;
  listener.moved();
}
