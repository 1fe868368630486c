import type { AudioWithNames, Names } from "./types.ts";

/**
 * A game object is any number that the game chooses, and exists from its first use. 0 is the global
 * one. Calls can be made at once, and keep their order. None throws: a wrong one is reported.
 */
export interface Bridge<Title extends Names = Names> {
  /** The engine, for the rest of the API. */
  readonly audio: Promise<AudioWithNames<Title>>;
  /** Returns the playing ID. They count up from 1. */
  post(event: string, object?: number): number;
  stop(playing: number, seconds?: number): void;
  pause(playing: number, seconds?: number): void;
  resume(playing: number, seconds?: number): void;
  seek(playing: number, seconds: number): void;
  /** Stops all on a game object or, given 0, everything. */
  stopAll(object?: number, seconds?: number): void;
  setState(group: string, value: string): void;
  setSwitch(group: string, value: string, object?: number): void;
  setParameter(parameter: string, value: number, object?: number): void;
  postTrigger(trigger: string, object?: number): void;
  /** Object 0 is the listener. */
  setPosition(object: number, x: number, y: number, z: number): void;
  /** The front, and then up. Object 0 is the listener. */
  setOrientation(
    object: number,
    x: number,
    y: number,
    z: number,
    upX: number,
    upY: number,
    upZ: number,
  ): void;
  /** Frees a game object. What is playing on it goes on. */
  release(object: number): void;
  setBusVolume(bus: string, volume: number): void;
  pauseBus(bus: string, seconds?: number): void;
  resumeBus(bus: string, seconds?: number): void;
  stopBus(bus: string, seconds?: number): void;
  setLanguage(language: string): void;
  /** The callback's `error` is empty if the bank or event has loaded. */
  load(name: string, callback?: (name: string, error: string) => void): void;
  unload(name: string): void;
  /** Loads a bank or an event, and keeps it until each `hold` of that name has had its `releaseHold`. */
  hold(name: string, callback?: (name: string, error: string) => void): void;
  releaseHold(name: string): void;
  /** The reason is "unknown" if it had ended before this call. */
  onEnd(playing: number, callback: (playing: number, reason: string) => void): void;
  /** `position` is in seconds into the media. */
  onMarker(
    playing: number,
    callback: (playing: number, label: string, position: number) => void,
  ): void;
  /** Bars and beats count from 0. The beat sounds in `delay` seconds. */
  onBeat(
    playing: number,
    callback: (playing: number, bar: number, beat: number, delay: number) => void,
  ): void;
  dispose(): void;
}
