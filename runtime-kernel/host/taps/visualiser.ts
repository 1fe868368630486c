import {
  BOOLEAN,
  check,
  checkOptions,
  isObject,
  oneOf,
  STRING,
  type Rule,
  type Rules,
} from "../checks.ts";
import type { Analyser } from "./analyser.ts";

export interface VisualiserOptions {
  /** "both" by default. */
  readonly show?: "spectrum" | "waveform" | "both";
  /** CSS colours. The background is transparent by default. */
  readonly background?: string;
  readonly spectrumColor?: string;
  readonly waveformColor?: string;
  /** Bars, spaced evenly in pitch: 48 by default. */
  readonly bars?: number;
  /** Whether it starts drawing each animation frame at once: true by default. */
  readonly animate?: boolean;
}

export interface Visualiser {
  /** Draws the latest reading once. */
  draw(): void;
  /** Draws each animation frame, until `stop` or until the analyser is disposed of. */
  start(): void;
  stop(): void;
}

const ANALYSER: Rule = {
  expects: "the result of createAnalyser()",
  isType: (value) => isObject(value) && "spectrum" in value && "signal" in value,
};
const CANVAS: Rule = {
  expects: "a canvas",
  isType: (value) => isObject(value) && "getContext" in value,
};
function visualiserRules(): Rules<VisualiserOptions> {
  return {
    show: oneOf("spectrum", "waveform", "both"),
    background: STRING,
    spectrumColor: STRING,
    waveformColor: STRING,
    bars: {
      expects: "a whole number from 1 to 4096",
      isType: (value) => typeof value === "number",
      isInRange: (bars: number) => Number.isInteger(bars) && bars >= 1 && bars <= 4096,
    },
    animate: BOOLEAN,
  };
}

type Pen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

function drawSpectrum(pen: Pen, levels: Uint8Array, bars: number): void {
  const { width, height } = pen.canvas;
  const binAt = (bar: number): number => Math.floor(levels.length ** (bar / bars));
  for (let bar = 0; bar < bars; bar++) {
    let level = levels[binAt(bar)];
    for (let bin = binAt(bar); bin < binAt(bar + 1); bin++) level = Math.max(level, levels[bin]);
    pen.fillRect((bar * width) / bars, height, (0.85 * width) / bars, (-level * height) / 255);
  }
}

function drawWaveform(pen: Pen, samples: Float32Array): void {
  const { width, height } = pen.canvas;
  pen.beginPath();
  for (let frame = 0; frame < samples.length; frame++) {
    pen.lineTo((frame * width) / (samples.length - 1), ((1 - samples[frame]) * height) / 2);
  }
  pen.stroke();
}

/** Draws an analyser's spectrum and waveform over the whole of a canvas. */
export function createVisualiser(
  analyser: Analyser,
  canvas: HTMLCanvasElement | OffscreenCanvas,
  options: VisualiserOptions = {},
): Visualiser {
  check("createVisualiser", "analyser", analyser, ANALYSER);
  check("createVisualiser", "canvas", canvas, CANVAS);
  checkOptions("createVisualiser", options, visualiserRules());
  const { show = "both", bars = 48, animate = true, background = "transparent" } = options;
  const { spectrumColor = "#3b82f6", waveformColor = "#f59e0b" } = options;
  const pen = canvas.getContext("2d") as Pen | null;
  if (!pen) throw new TypeError("createVisualiser() needs a canvas that can give a 2D context.");
  const levels = new Uint8Array(analyser.fftSize / 2);
  const samples = new Float32Array(analyser.fftSize);
  let request = 0;

  const draw = (): void => {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = background;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = spectrumColor;
    pen.strokeStyle = waveformColor;
    pen.lineWidth = 2;
    if (show !== "waveform") drawSpectrum(pen, analyser.spectrum(levels), bars);
    if (show !== "spectrum") drawWaveform(pen, analyser.waveform(samples));
  };
  const stop = (): void => {
    if (request) cancelAnimationFrame(request);
    request = 0;
  };
  const start = (): void => {
    stop();
    draw();
    if (!analyser.signal.aborted) request = requestAnimationFrame(start);
  };

  if (animate) start();
  return { draw, start, stop };
}
