import type { Engine, Listener } from "../../engine/index.ts";
import type { ListenerChange } from "../../host/spatial/listeners.ts";
import { sceneOf } from "../spatial/scene.ts";
import { listenersOf } from "./audience.ts";

export function command(engine: Engine, ...change: ListenerChange): void {
  const audience = listenersOf(engine);
  const { listeners } = sceneOf(engine);
  const named = (ids: number[]): Listener[] => ids.flatMap((id) => listeners.get(id) ?? []);
  engine.version++;
  switch (change[0]) {
    case "create":
      return audience.add(change[1]);
    case "dispose":
      return audience.remove(change[1]);
    case "defaults":
      audience.defaults = named(change[1]);
      return;
    case "choose": {
      const [, id, ids] = change;
      if (ids) audience.chosen.set(engine.emitter(id), named(ids));
      else audience.chosen.delete(engine.emitter(id));
      return;
    }
    case "seat": {
      const [, id, spatialised, gains] = change;
      for (const listener of named([id])) audience.seats.set(listener, { spatialised, gains });
    }
  }
}
