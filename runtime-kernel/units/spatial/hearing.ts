import {
  clamp,
  type Bus,
  type Live,
  type Outlet,
  type Subject,
  type Voice,
} from "../../engine/index.ts";
import type { PositioningSettings } from "../../link/spatial/positioning.ts";
import type { Curve } from "../../link/syncs/rtpc.ts";
import { curveAt } from "../modifiers/curve.ts";
import type { Shelves } from "../shelf/shelves.ts";
import type { SpeakerFeed } from "../surround/feed.ts";
import { surroundOf } from "../surround/present.ts";
import { rightShare } from "./pan-law.ts";
import { sceneOf, type Scene } from "./scene.ts";
import type { Spot } from "./spot.ts";

export type Positioning = Live<PositioningSettings>;

/** What position does to a sound. Lists are by way out: dry, user sends, game sends. */
export class Heard {
  readonly volumes = new Float64Array(3);
  /** As `Connection.matrix`. From one spot, all are the same array. */
  pans: Float64Array[];
  /** On every way out. */
  lowPass = 0;
  highPass = 0;
  /** The dry connection takes the higher of these and those. */
  dryLowPass = 0;
  dryHighPass = 0;
  /** The dual-shelf filter's gain, for the dry connection and for sends. */
  dryShelf = 0;
  wetShelf = 0;
  /** How much of the sound comes from one direction, from 0 to 1. */
  pointedness = 0;
  /** Where most of it comes from, if walls are in the way. */
  apparent?: Spot = undefined;

  constructor(entries = 4) {
    const pan = new Float64Array(entries);
    this.pans = [pan, pan, pan];
  }
}

/** What the unit of a cone or a distance law exports. */
interface ShaperUnit {
  shape(shaper: object, heard: Heard, spot: Spot, hearing: Hearing): void;
}

function valueAt(curve: Curve | null | undefined, distance: number): number {
  return curve ? curveAt(curve, distance) : 0;
}

/** Works out what one voice or bus sounds like from a spot. */
export class Hearing {
  readonly subject: Subject;
  /** Undefined while there is none, or it is turned off. */
  attenuation: Positioning["attenuation"];
  /** Game units for each of the attenuation's. */
  scale = 1;
  /** Set by whatever gives the dual-shelf filter a gain, since only that ships the filter. */
  shelves?: Shelves = undefined;
  /** From speaker panning at 0 to 3D at 1. */
  #mix = 0;
  readonly record: Positioning;
  readonly #scene: Scene;
  readonly #outlet: Outlet;
  readonly #channels: number;
  readonly #heard: Heard;
  readonly #feed?: SpeakerFeed;

  constructor(record: Positioning, subject: Voice | Bus, channels: number) {
    this.record = record;
    this.subject = subject;
    this.#scene = sceneOf(subject.engine);
    this.#outlet = subject.outlet;
    this.#channels = channels;
    this.#feed = surroundOf(subject.engine).speakers?.feedOf(subject);
    this.#heard = new Heard(this.#feed?.entries);
  }

  /** Reads the properties that can vary. */
  refresh(emitterScale: number): void {
    const record = this.record;
    let { spatialMix = 100, attenuationEnabled = 1, attenuationScale = 1 } = record;
    if (record.modifiers) {
      spatialMix = this.#varied("spatialMix", spatialMix);
      attenuationEnabled = this.#varied("attenuationEnabled", attenuationEnabled);
      attenuationScale = this.#varied("attenuationScale", attenuationScale);
    }
    this.#mix = record.spatialisation ? clamp(spatialMix / 100, 0, 1) : 0;
    this.attenuation = attenuationEnabled > 0 ? record.attenuation : undefined;
    this.scale = Math.max(emitterScale * attenuationScale, 1e-9);
  }

  /** The result is overwritten by the next call. */
  from(spot: Spot): Heard {
    return this.#scene.walls?.hear(this, spot) ?? this.straightFrom(spot);
  }

  /** As if nothing were in the way. */
  straightFrom(spot: Spot): Heard {
    const heard = this.#heard;
    const { attenuation } = this;
    const distance = spot.distance / this.scale;
    const { volumes } = heard;
    const user = attenuation?.userSendVolume;
    const game = attenuation?.gameSendVolume;
    volumes[0] = valueAt(attenuation?.dryVolume, distance);
    volumes[1] = user === undefined ? volumes[0] : valueAt(user, distance);
    volumes[2] = game === undefined ? volumes[0] : valueAt(game, distance);
    heard.lowPass = valueAt(attenuation?.lowPass, distance);
    heard.highPass = valueAt(attenuation?.highPass, distance);
    heard.dryLowPass = heard.dryHighPass = heard.dryShelf = heard.wetShelf = 0;
    if (attenuation?.shapers) {
      for (const shaper of attenuation.shapers) {
        (shaper.unit as unknown as ShaperUnit).shape(shaper, heard, spot, this);
      }
    }
    this.#pan(spot, distance);
    return heard;
  }

  #pan(spot: Spot, distance: number): void {
    const { attenuation } = this;
    const channels = this.#channels;
    const mix = this.#mix;
    const speakers = this.#outlet.dry.matrix;
    const pan = this.#heard.pans[0];
    let spread = clamp(
      valueAt(attenuation?.spread, distance) / 100,
      spot.leastSpread,
      spot.mostSpread,
    );
    this.#heard.pointedness = spot.apart ? mix * (1 - spread) : 0;
    if (!mix) return pan.set(speakers);

    if (attenuation?.heightSpread) {
      spread = Math.max(spread, Math.abs(spot.elevation) / (Math.PI / 2));
    }
    const focus = clamp(valueAt(attenuation?.focus, distance) / 100, 0, 1);
    const reach = (Math.PI / channels) * (1 - focus);
    const turn = this.record.spatialisation === "position" ? 0 : spot.turn;
    if (this.#feed) return this.#feed.spatialise(pan, spot, mix, spread, focus, turn);
    const { panLaw } = this.#scene;
    for (let channel = 0; channel < channels; channel++) {
      const centre = channels > 1 ? turn + (channel - 0.5) * Math.PI : spot.azimuth;
      const right = spot.apart ? rightShare(spot.azimuth, spread, centre, reach, panLaw) : 0.5;
      // Powers are mixed, so that the level holds between the two kinds of panning.
      const at = channel * 2;
      pan[at] = Math.sqrt((mix * (1 - right)) / channels + (1 - mix) * speakers[at] ** 2);
      pan[at + 1] = Math.sqrt((mix * right) / channels + (1 - mix) * speakers[at + 1] ** 2);
    }
  }

  #varied(property: string, base: number): number {
    return this.subject.engine.value(this.record, property, this.subject, base);
  }
}
