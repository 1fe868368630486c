import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { number, percent } from "./format.ts";
import { analyser, snapshot } from "./state.ts";

const LOWEST_HERTZ = 30;
const HIGHEST_HERTZ = 20_000;
const FLOOR_DECIBELS = -110;
const TOP_DECIBELS = -10;
const MARKS = { "100 Hz": 100, "1 kHz": 1000, "10 kHz": 10_000 };
/** The waveform scrolls, and shows this many seconds in this many columns. */
const HISTORY_SECONDS = 4;
const COLUMNS = 400;
/** The waveform zooms in on what is quiet, by steps of this many decibels and at most this far. */
const ZOOM_STEP = 12;
const MOST_ZOOM = 48;

const shareOf = (hertz: number): number =>
  Math.log(hertz / LOWEST_HERTZ) / Math.log(HIGHEST_HERTZ / LOWEST_HERTZ);

/** Fills each column between two heights, from 0 at the bottom to 1. */
function paint(canvas: HTMLCanvasElement, columns: [low: number, high: number][]): void {
  if (!canvas.clientWidth) return;
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const context = canvas.getContext("2d")!;
  context.fillStyle = getComputedStyle(canvas).color;
  for (const [x, [low, high]] of columns.entries()) {
    context.fillRect(x, (1 - high) * height, 1, Math.max((high - low) * height, 1));
  }
}

function spectrumOf(node: AnalyserNode): [number, number][] {
  const bins = new Float32Array(node.frequencyBinCount);
  node.getFloatFrequencyData(bins);
  const binAt = (column: number): number =>
    (LOWEST_HERTZ * (HIGHEST_HERTZ / LOWEST_HERTZ) ** (column / COLUMNS) * node.fftSize) /
    node.context.sampleRate;
  return Array.from({ length: COLUMNS }, (_, column) => {
    const within = bins.subarray(Math.round(binAt(column)), Math.round(binAt(column + 1)) + 1);
    const level = Math.max(FLOOR_DECIBELS, ...within);
    return [0, (level - FLOOR_DECIBELS) / (TOP_DECIBELS - FLOOR_DECIBELS)];
  });
}

/** Returns the function that adds what has been played since its last call. */
function createHistory(): (node: AnalyserNode) => [number, number][] {
  const columns = Array.from({ length: COLUMNS }, (): [number, number] => [0, 0]);
  const seconds = HISTORY_SECONDS / COLUMNS;
  let drawn = 0;
  return (node) => {
    const { currentTime, sampleRate } = node.context;
    const samples = new Float32Array(node.fftSize);
    node.getFloatTimeDomainData(samples);
    const frames = Math.round(seconds * sampleRate);
    const due = Math.floor(currentTime / seconds);
    for (let back = Math.min(due - drawn, COLUMNS); back > 0; back--) {
      // After a stall, the oldest samples that the analyser still has stand for those that it lost.
      const start = Math.max(samples.length - back * frames, 0);
      const slice = samples.subarray(start, start + frames);
      columns.shift();
      columns.push([Math.min(...slice), Math.max(...slice)]);
    }
    drawn = due;
    return columns;
  };
}

/** In dB. Silence is shown at full scale. */
function zoomFor(columns: [number, number][]): number {
  const peak = Math.max(...columns.flat().map(Math.abs));
  const steps = peak && Math.floor((-20 * Math.log10(peak)) / ZOOM_STEP);
  return Math.min(Math.max(steps * ZOOM_STEP, 0), MOST_ZOOM);
}

export function Scope(): JSX.Element {
  const waveform = useRef<HTMLCanvasElement>(null);
  const spectrum = useRef<HTMLCanvasElement>(null);
  const zoom = useSignal(0);
  useEffect(() => {
    const history = createHistory();
    return snapshot.subscribe(() => {
      const node = analyser.peek();
      if (!node) return;
      const columns = history(node);
      zoom.value = zoomFor(columns);
      const heightOf = (sample: number): number => (1 + sample * 10 ** (zoom.peek() / 20)) / 2;
      paint(
        waveform.current!,
        columns.map(([low, high]) => [heightOf(low), heightOf(high)]),
      );
      paint(spectrum.current!, spectrumOf(node));
    });
  }, []);
  return (
    <section class="scope" aria-label="Output">
      <figure>
        <figcaption>Waveform</figcaption>
        <canvas ref={waveform} width={COLUMNS} />
        <small style={{ left: "50%" }}>
          last {HISTORY_SECONDS} s, top at {number(-zoom.value)} dB
        </small>
      </figure>
      <figure>
        <figcaption>Spectrum</figcaption>
        <canvas ref={spectrum} width={COLUMNS} />
        {Object.entries(MARKS).map(([label, hertz]) => (
          <small key={label} style={{ left: percent(shareOf(hertz)) }}>
            {label}
          </small>
        ))}
      </figure>
    </section>
  );
}
