// The parts of a game that the examples in the docs take for granted.

declare const audio: import("bankroll").WebAudio;
declare const ship: import("bankroll").Emitter, guard: typeof ship, hero: typeof ship;
declare const radio: typeof ship, jukebox: typeof ship, avatar: typeof ship;
declare const engine: import("bankroll").Playing, music: typeof engine;

declare const canvas: HTMLCanvasElement, videoElement: HTMLVideoElement, peerStream: MediaStream;
declare const audioBuffer: AudioBuffer, signal: AbortSignal, distance: number;
declare const bar: { set(fraction: number): void };
declare function showSubtitle(label: string, time: number): void;
declare function hideSubtitle(): void;
declare function spawnNote(time: number, bar: number, beat: number): void;

// As much of three.js and Babylon as following an object reads.
declare const camera: { matrixWorld: { elements: number[] } }, shipMesh: typeof camera;
declare const scene: { activeCamera: { getWorldMatrix(): { m: Float32Array } } };

declare module "*/src/weapons.ts" {
  export function fireWeapon(audio: import("bankroll").Audio): void;
}
declare module "*/src/main.ts";
