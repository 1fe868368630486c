import { BLOCK_FRAMES } from "../../engine/index.ts";
import type { Bus, Connection, Holder, Listener, Outlet, Voice } from "../../engine/index.ts";
import { Hearing, type Heard, type Positioning } from "./hearing.ts";
import { sceneOf, type Placement } from "./scene.ts";
import { Spot } from "./spot.ts";

/** Gains take one frame of a 60 Hz game to follow a move, so that its steps join up. @inferred */
const MOVE_SECONDS = 1 / 60;

/** Moves a voice's spots along a path, from where they would otherwise be. */
export type Mover = (spots: Spot[]) => Spot[];

interface AutomationUnit {
  follow(record: Positioning, voice: Voice): Mover;
}

function wayOut(connection: Connection & { role?: string }): number {
  return connection.role ? (connection.role === "user" ? 1 : 2) : 0;
}

function apply(heard: Heard, outlet: Outlet, rampFrames: number): void {
  const { dry } = outlet;
  outlet.lowPass += heard.lowPass;
  outlet.highPass += heard.highPass;
  dry.lowPass += Math.max(heard.dryLowPass - heard.lowPass, 0);
  dry.highPass += Math.max(heard.dryHighPass - heard.highPass, 0);
  for (const connection of outlet.connections) {
    const way = wayOut(connection);
    const pan = heard.pans[way];
    connection.volume += heard.volumes[way];
    for (let index = 0; index < 4; index++) connection.matrix[index] = pan[index];
    connection.rampFrames = rampFrames;
  }
}

/** The stage that positions one voice or bus. */
class Positioner {
  /** Where it is, if that is not where its emitter is now. */
  held?: Spot[];
  move?: Mover;
  readonly hearing: Hearing;
  heard!: Heard;
  nearest!: Spot;
  readonly #listener: Listener;
  readonly #outlet: Outlet;
  readonly #moveFrames: number;
  #distance = 0;
  #azimuth = 0;
  #emitterCone = 0;

  constructor(record: Positioning, subject: Voice | Bus, channels: number) {
    this.hearing = new Hearing(record, subject, channels);
    this.#listener = subject.listener;
    this.#outlet = subject.outlet;
    this.#moveFrames = subject.engine.frames(MOVE_SECONDS);
    subject.listener.followers.add(subject);
  }

  update(placement: Placement): void {
    const { hearing, held, move } = this;
    const listener = this.#listener;
    if (held) for (const spot of held) spot.measure(listener, listener.probe?.position);
    const spots = move ? move(held ?? placement.spots) : (held ?? placement.spots);
    let nearest = spots[0];
    for (const spot of spots) if (spot.distance < nearest.distance) nearest = spot;
    this.nearest = nearest;

    // A path moves every block, and any other change keeps the engine's own short ramp.
    const { distance, azimuth, emitterCone } = nearest;
    const moved =
      distance !== this.#distance || azimuth !== this.#azimuth || emitterCone !== this.#emitterCone;
    this.#distance = distance;
    this.#azimuth = azimuth;
    this.#emitterCone = emitterCone;

    hearing.refresh(placement.scale);
    this.heard = spots.length > 1 ? placement.combine!(hearing, spots) : hearing.from(nearest);
    // Doors move in steps too.
    const glides = (moved || this.heard.apparent) && !move;
    apply(this.heard, this.#outlet, glides ? this.#moveFrames : BLOCK_FRAMES);
  }
}

export function attach(record: Positioning, voice: Voice, holder: Holder): void {
  if (holder !== voice.node) return;
  const scene = sceneOf(voice.engine);
  const placement = scene.measure(voice.emitter, voice.listener);
  const positioner = new Positioner(record, voice, voice.source.channels);
  if (record.holdEmitter) {
    positioner.held = placement.spots.map(
      ({ position, axes, extent }) => new Spot(position?.slice(), axes?.slice(), extent),
    );
  }
  positioner.move = (record.automation?.unit as AutomationUnit | undefined)?.follow(record, voice);
  const panner = record.spatialisation && placement.createPanner?.(voice);

  voice.cleanUps.push(() => voice.listener.followers.delete(voice));
  voice.outlet.stages.add("position", () => {
    if (record.ofBus && scene.busEmitters.has(record.id)) return panner?.aim();
    positioner.update(scene.measure(voice.emitter, voice.listener, placement));
    const { nearest, heard, hearing } = positioner;
    const reach = hearing.attenuation ? hearing.attenuation.maxDistance * hearing.scale : 0;
    voice.distance = nearest.distance;
    voice.distanceRatio = reach && Math.min(nearest.distance / reach, 1);
    panner?.aim(heard.apparent ?? nearest, heard.pointedness);
  });
}

/** A bus is positioned only while the game has put it at an emitter. */
export function attachToBus(record: Positioning, bus: Bus): void {
  const scene = sceneOf(bus.engine);
  const positioner = new Positioner(record, bus, 2);
  bus.outlet.stages.add("position", () => {
    const emitter = scene.busEmitters.get(bus.record.id);
    if (emitter) positioner.update(scene.measure(emitter, bus.listener));
  });
}
