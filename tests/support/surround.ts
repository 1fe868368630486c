import { level, near, playAt, settled } from "./positioned.ts";

const NAMES = {
  stereo: ["L", "R"],
  quad: ["L", "R", "SL", "SR"],
  "5.1": ["L", "R", "C", "LFE", "SL", "SR"],
  "7.1": ["L", "R", "C", "LFE", "BL", "BR", "SL", "SR"],
};

export const HALF = Math.SQRT1_2;

/** Gains by speaker, as a list in WAV's order. The rest are silent. */
export const inSpeakers = (layout: string, gains: Record<string, number>) =>
  near(...NAMES[layout].map((name) => gains[name] ?? 0));

/** What each speaker settles to as `go` plays at a position. */
export const speakersAt = (title, channels: string, position?, prepare?) =>
  settled(playAt(title, position, prepare, { channels }).audio, 0.1);

/** 5.1 media, whose every channel has a level of its own. */
export const BED = { L: 0.5, R: 0.25, C: 0.125, LFE: 0.0625, SL: 0.375, SR: 0.1875 };
export const bed = () => level(...Object.values(BED));
