import { createPortal, createRoom, setListenerPosition } from "bankroll";
import { compiled } from "../../../support/compiled.ts";
import { FADE, IN_3D, level } from "../../../support/positioned.ts";

export const positioning = { ...IN_3D, attenuation: "range" };

/** `dry` has no sends. `wet` is heard only through its sends, whose buses have no effect. */
export const houseTitle = (rest: Record<string, any> = {}, curves = {}) =>
  compiled({
    buses: [
      { name: "hall", kind: "auxBus" },
      { name: "cellar", kind: "auxBus", busVolume: -20 },
    ],
    attenuations: { range: { curves: { dryVolume: FADE, ...curves }, heightSpread: false } },
    ...rest,
    events: {
      dry: { ...level(1), positioning },
      wet: { ...level(0.5), positioning, usesGameSends: true, outputBusVolume: -200 },
      flat: { ...level(0.5), usesGameSends: true, outputBusVolume: -200 },
      ...rest.events,
    },
  });

export const box = (x: number, z: number, width = 10, depth = 10) =>
  ({ centre: [x, 0, z], size: [width, 4, depth] }) as const;

/** Two rooms of 10 by 10 that meet at x = 0, with a door there from z = -1 to 1, 2 high, 1 deep. */
export function house(title, { west = {}, east = {}, open = 1, listener = [-4, 0, 0] } = {}) {
  const audio = title.start();
  const rooms = [createRoom(audio, box(-5, 0), west), createRoom(audio, box(5, 0), east)] as const;
  const door = createPortal(
    audio,
    { centre: [0, 0, 0], size: [1, 2, 2] },
    { between: rooms, open },
  );
  const walkTo = (x, y, z) => setListenerPosition(audio, x, y, z);
  walkTo(...(listener as [number, number, number]));
  const play = (event: string, ...position: number[]) => {
    const emitter = audio.emitter();
    emitter.setPosition(...position);
    emitter.post(title.Events[event]);
    return emitter;
  };
  return { audio, rooms, door, play, walkTo };
}

/** The gain of a mono sound, however it is panned. */
export const gainOf = (channels: number[]) => Math.hypot(...channels);

/** The length and the summed bends, as a share of a half turn, of a line through [x, z] points. */
export function walked(...points: number[][]) {
  const legs = points.slice(1).map(([x, z], at) => [x - points[at][0], z - points[at][1]]);
  const headings = legs.map(([x, z]) => Math.atan2(z, x));
  const turns = headings.slice(1).map((heading, at) => Math.acos(Math.cos(heading - headings[at])));
  const length = legs.reduce((sum, leg) => sum + Math.hypot(...leg), 0);
  const bend = turns.reduce((sum, turn) => sum + turn, 0) / Math.PI;
  return { length, bend, gain: (1 - length / 100) * (1 - bend) };
}

export const largestStep = (samples: Float32Array) =>
  samples.reduce((most, sample, at) => Math.max(most, at && Math.abs(sample - samples[at - 1])), 0);
