import { f32, gain, join, parametricEq, roomVerb, u32, u8 } from "./bank-writer/index.ts";

const plugin = (pluginType: number, ...parts) => ({ pluginType, block: join(parts) });
const lfo = (depth, hertz) => [f32(depth, hertz), u32(0), f32(0, 50, 0), u32(0), f32(0)];
const noFilter = [u32(0), f32(0, 1000, 1)];
const dynamics = (type, ...values) => plugin(type, f32(...values), u8(1, 1));

/** Feedback is parameter 1, in percent. */
export const delay = (seconds: number, feedback = 0, mix = 100) =>
  plugin(0x6a0003, f32(seconds, feedback, mix, 0), u8(feedback > 0, 1));

export const compressor = (threshold, ratio, attack = 0, release = 0) =>
  dynamics(0x6c0003, threshold, ratio, attack, release, 0);

/** A peak meter from -48 to 0 dB. */
export const meter = (parameter: number, release = 0) =>
  plugin(0x810003, f32(0, release, -48, 0, 0), u8(0, 0, 0, 0), u32(parameter));

/** In filter mode, and all wet. */
export const convolution = (dry = -96.3, wet = 0) =>
  plugin(0x7f0003, f32(0, 0, 180, 0, 0, 0, 0, 0, 0, 0, dry, wet), u32(1));

export const timeStretch = (percent: number) =>
  plugin(0x820003, u32(2048), f32(percent, 0, 0, 0, 0, 100, 0));

const harmony = (on) => [u8(on), f32(1200, 0), noFilter];
const band = [u32(0), f32(0, 1000, 1), u8(0)];

/** Each effect by its constructor: set so that it changes a sound, and then so that it cannot. */
export const EFFECTS = Object.fromEntries(
  Object.entries({
    gain: (on) => gain(on ? -6 : 0),
    parametricEq: (on) => parametricEq([{ type: "peaking", frequency: 1000, gain: on ? -6 : 0 }]),
    compressor: (on) => compressor(-30, on ? 2 : 1),
    expander: (on) => dynamics(0x6d0003, 0, on ? 2 : 1, 0, 0, 0),
    peakLimiter: () => dynamics(0x6e0003, -18, 2, 0.01, 0.1, 0),
    meter: (on) => meter(on ? 1234 : 0),
    delay: (on) => delay(0.1, 0, on ? 100 : 0),
    stereoDelay(on) {
      const side = [u32(0), f32(0.1, -12, -12)];
      return plugin(
        0x870003,
        side,
        side,
        noFilter,
        on ? f32(-96, -6, 0) : f32(0, -96, 0),
        u8(0, 0),
      );
    },
    flanger: (on) =>
      plugin(0x7d0003, f32(1, 1, 1, 0), lfo(0, 1), f32(0, on ? 100 : 0), u8(0, 1, 1)),
    tremolo: (on) => plugin(0x830003, lfo(on ? 100 : 0, 50), f32(0), u8(1, 1)),
    guitarDistortion: (on) =>
      plugin(0x7e0003, Array(6).fill(band), u32(on ? 4 : 0), f32(100, 50, 0, 0, 100)),
    matrixReverb: (on) =>
      plugin(0x730003, f32(0.5, 2), u32(8), f32(0, on ? -20 : -96.3, 0), u8(1), u32(0)),
    roomVerb: (on) => roomVerb(0, on ? -12 : -96.3),
    convolutionReverb: (on) => (on ? convolution() : convolution(0, -96.3)),
    harmonizer: (on) =>
      plugin(
        0x8a0003,
        harmony(1),
        harmony(0),
        u32(0),
        on ? f32(-96, 0) : f32(0, -96),
        u32(1024),
        u8(1, 0),
      ),
    pitchShifter: (on) =>
      plugin(
        0x880003,
        u32(0),
        on ? f32(-96, 0, 50) : f32(0, -96, 50),
        u8(1, 0),
        f32(1200),
        noFilter,
      ),
    timeStretch: (on) => timeStretch(on ? 200 : 100),
  }).map(([name, make]) => [name, { active: make(true), neutral: make(false) }]),
);

const oscillator = (level) => [u8(0, 0), u32(0), f32(level, 50)];

/** Those that make a tone make 1,000 Hz at -6 dB, and those that end last 0.2 s. */
export const SOURCES = {
  silence: plugin(0x650002, f32(0.2, 0, 0)),
  sine: plugin(0x640002, f32(1000, -6, 0.2), u32(4)),
  toneGenerator: plugin(
    0x660002,
    [f32(-6, 1000, 1000, 0, 0), u8(0), u32(0), f32(0, 0), u32(0, 0)],
    f32(0.2, 0, 0, 1, -12, 0),
  ),
  synthOne: plugin(
    0x940002,
    [u8(0), f32(1000), u8(0), f32(0), u8(0), f32(-96, 0), u8(0)],
    [oscillator(-6), oscillator(-96)],
  ),
  audioInput: plugin(0xc80002, f32(-6)),
};
