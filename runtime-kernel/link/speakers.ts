/** The speakers of an output, in WAV's channel order. */
export type SpeakerLayout = "stereo" | "quad" | "5.1" | "7.1";

export const CHANNEL_COUNTS: Readonly<Record<SpeakerLayout, number>> = {
  stereo: 2,
  quad: 4,
  "5.1": 6,
  "7.1": 8,
};

/** The unit that mixes for more than two, and the file beside the media that holds it. */
export const SURROUND_UNIT = "surround-enable";
export const SURROUND_FILE = "surround.js";

// A speaker's number is its channel in 7.1. Each right one follows its left one.
export const LEFT = 0;
export const RIGHT = 1;
export const CENTRE = 2;
export const LFE = 3;
export const BACK_LEFT = 4;
export const BACK_RIGHT = 5;
export const SIDE_LEFT = 6;
export const SIDE_RIGHT = 7;
export const SPEAKER_COUNT = 8;

/** The speaker of each channel, by how many there are. As in Wwise, a lone rear pair is the sides. */
export const STANDARD_SPEAKERS: readonly (readonly number[])[] = [
  [],
  [CENTRE],
  [LEFT, RIGHT],
  [LEFT, RIGHT, CENTRE],
  [LEFT, RIGHT, SIDE_LEFT, SIDE_RIGHT],
  [LEFT, RIGHT, CENTRE, SIDE_LEFT, SIDE_RIGHT],
  [LEFT, RIGHT, CENTRE, LFE, SIDE_LEFT, SIDE_RIGHT],
  [LEFT, RIGHT, CENTRE, BACK_LEFT, BACK_RIGHT, SIDE_LEFT, SIDE_RIGHT],
  [LEFT, RIGHT, CENTRE, LFE, BACK_LEFT, BACK_RIGHT, SIDE_LEFT, SIDE_RIGHT],
];

/** Wwise's downmix table: the gain from one speaker's channel into one of `speakers`. */
export function downmixGain(from: number, to: number, speakers: readonly number[]): number {
  if (speakers.includes(from)) return +(from === to);
  if (from === LFE) return 0;
  if (from === CENTRE) return to <= RIGHT ? Math.SQRT1_2 : 0;
  const side = from & 1;
  if (speakers.includes(SIDE_LEFT)) return +(to === SIDE_LEFT + side);
  return to === side ? Math.SQRT1_2 : 0;
}
