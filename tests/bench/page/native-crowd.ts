// The voice workload in native nodes: a source, a filter, a gain and a panner for each voice.
import * as crowd from "../crowd.ts";
import { impulseResponse } from "../reverb-input.ts";

/** The cutoff of a Wwise low-pass value above 30. */
const hertzOf = (lowPass: number) => 7000 * 0.0024 ** ((lowPass - 30) / 70);
const BUTTERWORTH_Q_DECIBELS = -3.01;

const REVERB_SECONDS = 1.5;

let media: Float32Array<ArrayBuffer>[] | undefined;

export function bufferOf(...channels: Float32Array<ArrayBuffer>[]) {
  const [{ length }] = channels;
  const numberOfChannels = channels.length;
  const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate: crowd.MEDIA_RATE });
  for (const [channel, samples] of channels.entries()) buffer.copyToChannel(samples, channel);
  return buffer;
}

const gainOf = (decibels: number) => 10 ** (decibels / 20);

/** The only reverb that native nodes have: a convolution, here with noise that dies away. */
function reverbOn(context: BaseAudioContext) {
  const buffer = context.createBuffer(2, REVERB_SECONDS * crowd.RATE, crowd.RATE);
  impulseResponse(REVERB_SECONDS).forEach((samples, side) => buffer.copyToChannel(samples, side));
  const reverb = new ConvolverNode(context, { buffer });
  reverb.connect(context.destination);
  return reverb;
}

/** Returns the function that takes a voice's last node to the output. */
function mixerFor(context: BaseAudioContext, scene: crowd.Scene) {
  if (scene !== "buses") return (last: AudioNode) => last.connect(context.destination);
  const reverb = reverbOn(context);
  const buses = Array.from(
    { length: crowd.BUSES },
    () => new GainNode(context, { gain: gainOf(-1) }),
  );
  for (const bus of buses) bus.connect(context.destination);
  return (last: AudioNode, voice: number) => {
    last.connect(buses[voice % crowd.BUSES]);
    last.connect(new GainNode(context, { gain: gainOf(crowd.SEND_DECIBELS) })).connect(reverb);
  };
}

function valuesAt(voice: number, seconds: number) {
  const intensity = crowd.intensityAt(voice, seconds);
  const [x, , z] = crowd.positionAt(voice, seconds);
  return [gainOf(crowd.decibelsOf(intensity)), hertzOf(crowd.lowPassOf(intensity)), x, z];
}

/**
 * Returns the game's work for one of its frames: ramps that end at `time`. With `perBlock`, the
 * filter and the panner follow them in steps of a block, which is cheaper and can be heard.
 */
export function startNativeCrowd(
  context: BaseAudioContext,
  voices: number,
  perBlock = false,
  scene: crowd.Scene = "filtered",
) {
  const all = (media ??= Array.from({ length: crowd.MEDIA_COUNT }, (_, at) => crowd.samplesOf(at)));
  const buffers = all.map((samples, at) =>
    scene === "stereo" ? bufferOf(samples, all[(at + 1) % all.length]) : bufferOf(samples),
  );
  const mix = mixerFor(context, scene);
  const parameters = Array.from({ length: voices }, (_, voice) => {
    const [level, frequency, positionX, positionZ] = valuesAt(voice, 0);
    const source = new AudioBufferSourceNode(context, {
      buffer: buffers[voice % crowd.MEDIA_COUNT],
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
    (scene === "unfiltered" ? source : source.connect(filter)).connect(gain);
    mix(scene === "stereo" ? gain : gain.connect(panner), voice);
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
