import type { Bus, Holder, Voice } from "../../engine/index.ts";
import type { Positioning } from "./hearing.ts";
import { Positioner } from "./positioner.ts";
import { sceneOf } from "./scene.ts";

export function attach(record: Positioning, voice: Voice, holder: Holder): void {
  if (holder !== voice.node) return;
  const { emitter, outlet } = voice;
  const scene = sceneOf(voice.engine);
  const placement = scene.placement(emitter);
  const positioner = new Positioner(record, voice, voice.source.channels);
  // Its emitter's own instance of the bus is positioned, so the voice needs only its distance.
  const isCarried = !!(outlet.dry.destination as Bus).owner;
  if (!isCarried) positioner.begin(voice);

  outlet.stages.add("position", () => {
    if (record.ofBus && scene.busEmitters.has(record.id)) return positioner.panner?.aim();
    if (isCarried) positioner.hear(scene.listenerOf(emitter), emitter, placement);
    else positioner.update(emitter, placement);
    const { nearest, hearing } = positioner;
    const reach = hearing.attenuation ? hearing.attenuation.maxDistance * hearing.scale : 0;
    voice.distance = nearest.distance;
    voice.distanceRatio = reach && Math.min(nearest.distance / reach, 1);
  });
}

/** A bus is positioned while the game has put it at an emitter, or if it mixes one alone. */
export function attachToBus(record: Positioning, bus: Bus): void {
  const scene = sceneOf(bus.engine);
  const positioner = new Positioner(record, bus, bus.buffers.length);
  scene.positioners.set(bus, positioner);
  bus.outlet.stages.add("position", () => {
    const placed = scene.busEmitters.get(bus.record.id);
    const emitter = placed ?? (positioner.begun && bus.owner);
    if (emitter) positioner.update(emitter);
    // An outlet follows only its own subject's emitter.
    bus.stale ||= !!positioner.move || (!!placed && placed !== bus.emitter);
  });
}
