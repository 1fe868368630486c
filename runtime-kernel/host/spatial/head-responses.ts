import * as grid from "../../link/spatial/hrtf-grid.ts";

/** How much of each response is kept, from the first sound at either ear. */
const RESPONSE_SECONDS = 0.004;
/** The time between impulses, in which a panner's delay and response both end. */
const SPACING_SECONDS = 0.02;
/** A response has begun when it reaches this share of its peak. */
const ONSET = 0.05;
/** Frames kept before that. */
const LEAD_FRAMES = 4;

/** Plays an impulse from each direction in turn through the browser's own HRTF panner. */
function renderImpulses(sampleRate: number, spacing: number): Promise<AudioBuffer> {
  const context = new OfflineAudioContext(2, spacing * grid.DIRECTIONS, sampleRate);
  // The silence after the impulse keeps the panner running until its response is out.
  const buffer = context.createBuffer(1, spacing, sampleRate);
  buffer.getChannelData(0)[0] = 1;
  for (let direction = 0; direction < grid.DIRECTIONS; direction++) {
    const row = Math.floor(direction / grid.AZIMUTHS);
    const elevation = ((grid.LOWEST_ELEVATION + row * grid.ELEVATION_STEP) * Math.PI) / 180;
    const azimuth = ((direction % grid.AZIMUTHS) * grid.AZIMUTH_STEP * Math.PI) / 180;
    const panner = new PannerNode(context, {
      panningModel: "HRTF",
      positionX: Math.sin(azimuth) * Math.cos(elevation),
      positionY: Math.sin(elevation),
      positionZ: -Math.cos(azimuth) * Math.cos(elevation),
    });
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(panner).connect(context.destination);
    source.start((direction * spacing) / sampleRate);
  }
  return context.startRendering();
}

/** The first frame at which either ear hears something; -1 if neither does. */
function onsetOf([left, right]: Float32Array[]): number {
  const levels = left.map((sample, frame) => Math.max(Math.abs(sample), Math.abs(right[frame])));
  const peak = Math.max(...levels);
  return levels.findIndex((level) => level > peak * ONSET);
}

/**
 * For each direction, the left ear's response and then the right's. They are scaled so that
 * straight ahead has the power of plain panning. Undefined if the panner was silent.
 */
export async function headResponses(sampleRate: number): Promise<Float32Array | undefined> {
  const spacing = Math.ceil((SPACING_SECONDS * sampleRate) / 128) * 128;
  const taps = Math.round(RESPONSE_SECONDS * sampleRate);
  const rendered = await renderImpulses(sampleRate, spacing);
  const channels = [rendered.getChannelData(0), rendered.getChannelData(1)];
  const heard = Array.from({ length: grid.DIRECTIONS }, (_, direction) =>
    channels.map((samples) => samples.subarray(direction * spacing, (direction + 1) * spacing)),
  );
  const onsets = heard.map(onsetOf);
  if (onsets.includes(-1)) return undefined;

  // One start for all keeps the responses in phase with each other, for crossfades.
  const start = Math.max(Math.min(...onsets) - LEAD_FRAMES, 0);
  const responses = new Float32Array(grid.DIRECTIONS * 2 * taps);
  for (const [index, ear] of heard.flat().entries()) {
    for (let tap = 0; tap < taps; tap++) {
      const fadeOut = Math.min((4 * (taps - tap)) / taps, 1);
      responses[index * taps + tap] = (ear[start + tap] ?? 0) * fadeOut;
    }
  }
  const ahead = (-grid.LOWEST_ELEVATION / grid.ELEVATION_STEP) * grid.AZIMUTHS * 2 * taps;
  const size = Math.hypot(...responses.subarray(ahead, ahead + 2 * taps));
  return responses.map((sample) => sample / size);
}
