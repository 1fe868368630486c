import { BLOCK_FRAMES } from "../../engine/index.ts";
import type { Bus, Connection, Emitter, Listener, Voice } from "../../engine/index.ts";
import { Hearing, type Heard, type Positioning } from "./hearing.ts";
import { sceneOf, type Panner, type Placement, type Scene } from "./scene.ts";
import { Spot } from "./spot.ts";

/** Gains take one frame of a 60 Hz game to follow a move, so that its steps join up. @inferred */
const MOVE_SECONDS = 1 / 60;

/** Moves a voice's spots along a path, from where they would otherwise be. */
export type Mover = (spots: Spot[], listener: Listener) => Spot[];

interface AutomationUnit {
  follow(record: Positioning, voice: Voice): Mover;
}

/** Any connection. A dry one has no role. */
export type Way = Connection & { readonly role?: string };

/** Positions one voice or bus. */
export class Positioner {
  readonly subject: Voice | Bus;
  readonly hearing: Hearing;
  nearest!: Spot;
  /** Where it is, if that is not where its emitter is now. */
  held?: Spot[];
  move?: Mover;
  panner?: Panner;
  /** A voice has begun it. For a bus, that makes it its owner's way to the listeners. */
  begun = false;
  /** The frames over which gains follow what was last heard. */
  #rampFrames = BLOCK_FRAMES;
  readonly #scene: Scene;
  readonly #moveFrames: number;
  #distance = 0;
  #azimuth = 0;
  #emitterCone = 0;

  constructor(record: Positioning, subject: Voice | Bus, channels: number) {
    this.subject = subject;
    this.hearing = new Hearing(record, subject, channels);
    this.#scene = sceneOf(subject.engine);
    this.#moveFrames = subject.engine.frames(MOVE_SECONDS);
    subject.followsListener = true;
  }

  /** Holds the position, starts the path and chooses the panner, as a voice begins. */
  begin(voice: Voice): void {
    const { record } = this.hearing;
    const { spots, createPanner } = this.#scene.measure(voice.emitter, voice.listener);
    this.begun = true;
    if (record.holdEmitter) {
      this.held = spots.map(
        ({ position, axes, extent }) => new Spot(position?.slice(), axes?.slice(), extent),
      );
    }
    this.move = (record.automation?.unit as AutomationUnit | undefined)?.follow(record, voice);
    this.panner ??= record.spatialisation && createPanner?.(this.subject);
  }

  /** Sets the subject's levels and panning. */
  update(emitter: Emitter, placement?: Placement): void {
    const { listener, outlet } = this.subject;
    let heard = this.#scene.audience?.position(this, emitter);
    if (!heard) {
      heard = this.hear(listener, emitter, placement);
      outlet.lowPass += heard.lowPass;
      outlet.highPass += heard.highPass;
      outlet.dry.lowPass += Math.max(heard.dryLowPass - heard.lowPass, 0);
      outlet.dry.highPass += Math.max(heard.dryHighPass - heard.highPass, 0);
      for (const connection of outlet.connections) this.apply(heard, connection, true);
    }
    this.panner?.aim(heard.apparent ?? this.nearest, heard.pointedness);
  }

  apply(heard: Heard, connection: Way, isPanned: boolean): void {
    const way = connection.role ? (connection.role === "user" ? 1 : 2) : 0;
    const pan = heard.pans[way];
    const { matrix } = connection;
    connection.volume += heard.volumes[way];
    this.hearing.shelves?.place(connection, way ? heard.wetShelf : heard.dryShelf);
    if (isPanned) for (let at = 0; at < matrix.length; at++) matrix[at] = pan[at];
    connection.rampFrames = this.#rampFrames;
  }

  /** The result is overwritten by the next call. */
  hear(listener: Listener, emitter: Emitter, known?: Placement): Heard {
    const { hearing, held, move } = this;
    const placement = this.#scene.measure(emitter, listener, known);
    if (held) for (const spot of held) spot.measure(listener, listener.probe?.position);
    const spots = move ? move(held ?? placement.spots, listener) : (held ?? placement.spots);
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
    const heard = spots.length > 1 ? placement.combine!(hearing, spots) : hearing.from(nearest);
    // Doors move in steps too.
    this.#rampFrames = (moved || heard.apparent) && !move ? this.#moveFrames : BLOCK_FRAMES;
    return heard;
  }
}
