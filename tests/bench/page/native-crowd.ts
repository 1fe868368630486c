// The voice workload in native nodes: a source, a filter, a gain and a panner for each voice.
import * as crowd from "../crowd.ts";

/** The cutoff of a Wwise low-pass value above 30. */
const hertzOf = (lowPass: number) => 7000 * 0.0024 ** ((lowPass - 30) / 70);
const BUTTERWORTH_Q_DECIBELS = -3.01;

let buffers: AudioBuffer[] | undefined;

export function bufferOf(samples: Float32Array<ArrayBuffer>) {
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: crowd.MEDIA_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

function valuesAt(voice: number, seconds: number) {
  const intensity = crowd.intensityAt(voice, seconds);
  const [x, , z] = crowd.positionAt(voice, seconds);
  return [10 ** (crowd.decibelsOf(intensity) / 20), hertzOf(crowd.lowPassOf(intensity)), x, z];
}

/**
 * Returns the game's work for one of its frames: ramps that end at `time`. With `perBlock`, the
 * filter and the panner follow them in steps of a block, which is cheaper and can be heard.
 */
export function startNativeCrowd(context: BaseAudioContext, voices: number, perBlock = false) {
  buffers ??= Array.from({ length: crowd.MEDIA_COUNT }, (_, at) => bufferOf(crowd.samplesOf(at)));
  const parameters = Array.from({ length: voices }, (_, voice) => {
    const [level, frequency, positionX, positionZ] = valuesAt(voice, 0);
    const source = new AudioBufferSourceNode(context, {
      buffer: buffers![voice % crowd.MEDIA_COUNT],
      loop: true,
      playbackRate: 2 ** (crowd.centsOf(voice) / 1200),
    });
    const filter = new BiquadFilterNode(context, { frequency, Q: BUTTERWORTH_Q_DECIBELS });
    const gain = new GainNode(context, { gain: level });
    const panner = new PannerNode(context, {
      distanceModel: "linear",
      refDistance: 0,
      maxDistance: crowd.MAX_DISTANCE,
      positionX,
      positionZ,
    });
    if (perBlock) {
      for (const name of ["frequency", "detune", "Q", "gain"]) {
        filter[name].automationRate = "k-rate";
      }
      stepByBlock(panner, ["position", "orientation"]);
    }
    source.connect(filter).connect(gain).connect(panner).connect(context.destination);
    source.start();
    return [gain.gain, filter.frequency, panner.positionX, panner.positionZ];
  });
  if (perBlock) stepByBlock(context.listener, ["position", "forward", "up"]);

  return function move(seconds: number, time: number) {
    for (const [voice, moving] of parameters.entries()) {
      const values = valuesAt(voice, seconds);
      for (let at = 0; at < 4; at++) moving[at].linearRampToValueAtTime(values[at], time);
    }
  };
}

function stepByBlock(owner: object, vectors: string[]) {
  for (const vector of vectors) {
    for (const axis of "XYZ") owner[vector + axis].automationRate = "k-rate";
  }
}
