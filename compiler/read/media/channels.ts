/** What one channel adds to each side of a stereo mix, and to the measure of loudness. */
export interface Speaker {
  left: number;
  right: number;
  loudnessWeight: number;
  /** Its gain into each speaker of 7.1. Without them it is only ever heard in stereo. */
  feeds?: number[];
}

/** One speaker a channel, in the file's order. */
export type ChannelLayout = Speaker[];

const HALF_POWER = Math.SQRT1_2;
/** ITU-R BS.1770 counts the surround channels 1.5 dB up. */
const SURROUND_WEIGHT = 1.41;

function speaker(left: number, right: number, loudnessWeight: number = 1): Speaker {
  return { left, right, loudnessWeight };
}

function overhead({ left, right }: Speaker): Speaker {
  return speaker(left * HALF_POWER, right * HALF_POWER);
}

const LEFT = speaker(1, 0);
const RIGHT = speaker(0, 1);
const CENTRE = speaker(HALF_POWER, HALF_POWER);
const UNHEARD = speaker(0, 0, 0);
const SURROUND_LEFT = speaker(HALF_POWER, 0, SURROUND_WEIGHT);
const SURROUND_RIGHT = speaker(0, HALF_POWER, SURROUND_WEIGHT);
/** @inferred */
const BACK_CENTRE = speaker(0.5, 0.5);

/** Wwise's downmix table, by the bits of a WAV channel mask. */
const IN_STEREO = [
  LEFT,
  RIGHT,
  CENTRE,
  UNHEARD, // low-frequency effects
  SURROUND_LEFT, // back
  SURROUND_RIGHT,
  LEFT, // left of centre
  RIGHT,
  BACK_CENTRE,
  SURROUND_LEFT, // side
  SURROUND_RIGHT,
  overhead(CENTRE), // top
  ...[LEFT, CENTRE, RIGHT, SURROUND_LEFT, BACK_CENTRE, SURROUND_RIGHT].map(overhead),
];

/** The same bits' speakers in 7.1. A channel that has two shares its power between them. */
const IN_SURROUND = [
  [0],
  [1],
  [2],
  [3],
  [4],
  [5],
  [0],
  [1],
  [4, 5],
  [6],
  [7],
  [2],
  [0],
  [2],
  [1],
  [4],
  [4, 5],
  [5],
];
const FIRST_OVERHEAD = 11;

const SPEAKERS = IN_STEREO.map((stereo, bit): Speaker => {
  const gain = (bit < FIRST_OVERHEAD ? 1 : HALF_POWER) / Math.sqrt(IN_SURROUND[bit].length);
  const feeds = Array.from({ length: 8 }, (_, to) => (IN_SURROUND[bit].includes(to) ? gain : 0));
  return { ...stereo, feeds };
});

/** By channel count: mono, stereo, 3.0, 4.0, 5.0, 5.1, 7.0 and 7.1. */
const USUAL_MASKS = [0, 0x4, 0x3, 0x7, 0x603, 0x607, 0x60f, 0x637, 0x63f];

/**
 * Two cardioids facing left and right, from the first two channels in AmbiX order (W and Y).
 * @inferred
 */
const AMBISONIC_SPEAKERS = [speaker(0.5, 0.5), speaker(0.5, -0.5, 0)];
const AMBISONIC_TYPE = 2;

/** Wwise packs a channel count (8 bits), a type (4) and a mask (20) where WAV has a bare mask. */
export function readChannelLayout(configuration: number, channels: number): ChannelLayout {
  const packed = (configuration & 0xff) === channels;
  if (packed && ((configuration >> 8) & 0xf) === AMBISONIC_TYPE) {
    return Array.from({ length: channels }, (_, index) => AMBISONIC_SPEAKERS[index] ?? UNHEARD);
  }
  const named = speakersOf(packed ? configuration >>> 12 : configuration);
  if (named.length === channels) return named;
  if (channels < USUAL_MASKS.length) return speakersOf(USUAL_MASKS[channels]);
  return Array<Speaker>(channels).fill(CENTRE);
}

function speakersOf(mask: number): ChannelLayout {
  return SPEAKERS.filter((_, bit) => mask & (1 << bit));
}

/** Whether the engine would play these channels wrongly by taking them for mono or stereo. */
export function needsDownmix(layout: ChannelLayout): boolean {
  return layout.length > 2 || layout.some(({ left, right }) => !left && !right);
}

/** Neither normalised nor clipped. */
export function stereoMatrix(layout: ChannelLayout): number[][] {
  return [layout.map(({ left }) => left), layout.map(({ right }) => right)];
}

/** `matrix` has, for each channel made, the gain of each of `channels`. */
export function mixChannels(channels: Float32Array[], matrix: number[][]): Float32Array[] {
  return matrix.map((gains) => {
    const mix = new Float32Array(channels[0].length);
    channels.forEach((samples, channel) => {
      const gain = gains[channel];
      if (!gain) return;
      for (let frame = 0; frame < mix.length; frame++) mix[frame] += gain * samples[frame];
    });
    return mix;
  });
}
