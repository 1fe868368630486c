// A busy game for any title. It runs in the browser, beside the generated folder `title`.
import { createAudio, stop, unload } from "bankroll";
import { Events, Parameters, States, Switches } from "./title/index.js";

const FRAME_MS = 1000 / 60;
const EMITTERS = 32;
const POSTS_A_SECOND = 20;
/** The oldest post beyond these is stopped, so that loops and music do not pile up. */
const KEPT_POSTS = 64;

let state = 1;
const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
const pick = (items) => items[below(items.length)];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const valuesOf = (groups) => Object.values(groups).flatMap((group) => Object.values(group));

/** An empty worklet on a context of its own: its underruns are the machine's, not the engine's. */
async function idleContext() {
  const context = new AudioContext();
  const code = `registerProcessor("idle", class extends AudioWorkletProcessor { process() { return true; } });`;
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  await context.audioWorklet.addModule(url);
  new AudioWorkletNode(context, "idle").connect(context.destination);
  return context;
}

export async function play(seconds) {
  const result = { posted: 0, ended: 0, mostPlaying: 0, peak: 0, diagnostics: {} };
  const onDiagnostic = ({ code }) =>
    (result.diagnostics[code] = (result.diagnostics[code] ?? 0) + 1);
  const audio = await createAudio({ mediaUrl: "/title/media/", seed: 1, onDiagnostic });
  const idle = await idleContext();
  const analyser = audio.node.connect(new AnalyserNode(audio.context));
  const samples = new Float32Array(analyser.fftSize);
  const [events, parameters] = [Object.values(Events), Object.values(Parameters)];
  const [states, switches] = [valuesOf(States), valuesOf(Switches)];
  const emitters = Array.from({ length: EMITTERS }, () => audio.emitter());
  const handles = [];

  function post() {
    const playing = pick(emitters).post(pick(events));
    result.posted++;
    void playing.ended.then(() => result.ended++);
    if (handles.push(playing) > KEPT_POSTS) handles.shift().stop(0.1);
  }

  function frame(time) {
    for (const [index, emitter] of emitters.entries()) {
      emitter.setPosition(8 * Math.sin(time + index), 0, 8 * Math.cos(time + index));
    }
    while (result.posted < time * POSTS_A_SECOND) post();
    if (parameters.length) pick(emitters).setParameter(pick(parameters), below(100));
    if (switches.length && !below(10)) pick(emitters).setSwitch(pick(switches));
    if (states.length && !below(120)) audio.setState(pick(states));
    if (!below(300)) void unload(audio, pick(events));
    analyser.getFloatTimeDomainData(samples);
    result.peak = Math.max(result.peak, ...samples);
    result.mostPlaying = Math.max(result.mostPlaying, result.posted - result.ended);
  }

  // Chromium updates its counts once a second, and each context has some as it starts.
  const underruns = async () => {
    await sleep(1500);
    return [audio.context, idle].map(({ playbackStats }) => playbackStats.underrunEvents);
  };
  const before = await underruns();
  const started = performance.now();
  for (let time = 0; time < seconds; time = (performance.now() - started) / 1000) {
    frame(time);
    await sleep(FRAME_MS);
  }
  stop(audio);
  const [playing, resting] = (await underruns()).map((count, index) => count - before[index]);
  return { ...result, underruns: { playing, idle: resting } };
}
