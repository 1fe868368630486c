import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { bundlers, gameFolder, writeEntry } from "../support/package.ts";
import { serve } from "../support/serve.ts";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";

const SET_UP = `
  const bankroll = await import("/game.js");
  const { at, createAnalyser, createBus, createSound, feed, setBusVolume } = bankroll;
  const problems = [];
  async function start(context) {
    const audio = await bankroll.createAudio({ context, onDiagnostic: (one) => problems.push(one) });
    // Sources are told apart by levels past full scale.
    bankroll.setLimiter(audio, false);
    return audio;
  }
  const constant = (context, offset) => {
    const source = new ConstantSourceNode(context, { offset });
    source.start();
    return source;
  };
  const peak = (samples) => Math.max(...samples.map(Math.abs));
  const soon = (what, condition) => Promise.race([
    until(condition),
    sleep(10000).then(() => Promise.reject(new Error("never " + what))),
  ]);`;

const folder = gameFolder();
let site;
beforeAll(async () => {
  const wav = (samples) => encodeFloatWav({ sampleRate: 48_000, channels: [samples, samples] });
  const tone = Float32Array.from({ length: 48_000 }, (_, at) => Math.sin((Math.PI * at) / 16) / 2);
  writeFileSync(join(folder, "level.wav"), wav(new Float32Array(960).fill(0.25)));
  writeFileSync(join(folder, "tone.wav"), wav(tone));
  writeFileSync(join(folder, "broken.ogg"), "<!doctype html>");
  const entry = writeEntry(
    folder,
    "entry",
    `export * from "bankroll"; export * as v2 from "bankroll/v2";`,
  );
  writeFileSync(join(folder, "game.js"), await bundlers.esbuild(entry));
  site = await serve(folder);
});
afterAll(() => site.close());

const near = (...values) => values.map((value) => expect.closeTo(value, 3));

describe.each(BROWSERS)("%s", (name) => {
  const browser = useBrowser(name);
  const run = (script) => browser(site, SET_UP + script);

  test("a list of URLs, bytes and an AudioBuffer play, and the game keeps its bytes", async () => {
    const result = await run(`
      const context = new OfflineAudioContext(2, 4800, 48000);
      const audio = await start(context);
      const bytes = await (await fetch("/level.wav")).arrayBuffer();
      const buffer = context.createBuffer(1, 960, 48000);
      buffer.getChannelData(0).fill(1);
      const sources = [["/missing.ogg", "/broken.ogg", "/level.wav"], bytes, buffer];
      for (const [index, source] of sources.entries()) {
        const sound = await createSound(audio, source, { volume: index + 1 });
        at(audio, index * 0.02, () => audio.post(sound));
      }
      const failure = await createSound(audio, "/missing.ogg").catch((error) => error.message);
      await audio.flush();
      const left = (await context.startRendering()).getChannelData(0);
      return { levels: [480, 1440, 2400, 3360].map((at) => left[at]), kept: bytes.byteLength > 0, failure, problems };`);
    expect(result).toEqual({
      levels: near(0.25, 0.5, 3 * Math.SQRT1_2, 0),
      kept: true,
      failure: "Cannot load /missing.ogg: HTTP 404",
      problems: [],
    });
  });

  test("fifteen nodes feed their own buses at once, and one more is refused", async () => {
    const { levels, refusal, problems } = await run(`
      const context = new OfflineAudioContext(2, 15 * 256, 48000);
      const audio = await start(context);
      for (let index = 0; index < 15; index++) {
        const bus = createBus();
        feed(audio, constant(context, index + 1), { bus });
        setBusVolume(audio, bus, 0);
        for (const volume of [1, 0]) {
          const time = ((index + 1 - volume) * 256) / 48000;
          at(audio, time, () => setBusVolume(audio, bus, volume, { seconds: 0 }));
        }
      }
      let refusal;
      try { feed(audio, constant(context, 1)); } catch ({ code }) { refusal = code; }
      await audio.flush();
      const right = (await context.startRendering()).getChannelData(1);
      return { levels: [...right.filter((_, at) => at % 256 === 200)], refusal, problems };`);
    expect(levels).toEqual(near(...Array.from({ length: 15 }, (_, at) => (at + 1) * Math.SQRT1_2)));
    expect([refusal, problems]).toEqual(["ERR_TOO_MANY_FEEDS", []]);
  });

  test("a mono Audio Input keeps its level and its pair beside a feed", async () => {
    const levels = await run(`
      const { audioInput, bus, event, generator, play, sound } = bankroll.v2;
      const context = new OfflineAudioContext(2, 1024, 48000);
      const audio = await start(context);
      const source = generator({ plugin: audioInput({ gain: 0 }) });
      bankroll.connectInput(audio, constant(context, 0.5));
      bankroll.setPan(feed(audio, constant(context, 0.125)), 1);
      audio.post(event({ id: 1, name: "live", actions: [play({ node: sound({ id: 2, source, bus: bus({ id: 3 }) }) })] }));
      await audio.flush();
      const rendered = await context.startRendering();
      return [0, 1].map((side) => rendered.getChannelData(side)[1000]);`);
    expect(levels).toEqual(near(0.5 * Math.SQRT1_2, 0.75 * Math.SQRT1_2));
  });

  // WebKitGTK plays no media element without a sound device, with Bankroll or without.
  const fed = name === "webkit" ? "a node" : "a media element";
  test(`${fed} is fed, analysed and drawn`, async () => {
    const result = await run(`
      const audio = await start(new AudioContext({ sampleRate: 48000 }));
      const bus = createBus();
      const buffer = await audio.context.decodeAudioData(await (await fetch("/tone.wav")).arrayBuffer());
      const source = ${fed === "a node"}
        ? new AudioBufferSourceNode(audio.context, { buffer, loop: true })
        : Object.assign(new Audio("/tone.wav"), { loop: true });
      const playing = feed(audio, source, { bus, volume: 0.5 });
      const analyser = createAnalyser(audio, { bus, fftSize: 512, smoothing: 0 });
      const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 40 });
      bankroll.createVisualiser(analyser, canvas, { show: "spectrum", bars: 8, spectrumColor: "#f00" });
      await (source.play ?? source.start).call(source);
      // 1,500 Hz is bin 16 of 256, so in the fifth of eight bars.
      const red = (x) => canvas.getContext("2d").getImageData(x, 5, 1, 1).data[0];
      await soon("drawn", () => red(44) === 255 && red(4) === 0 && red(74) === 0);
      await soon("steady", () => Math.abs(analyser.spectrum()[16] - 20 * Math.log10(0.25 * 0.21)) < 0.1);
      playing.stop();
      await soon("silent", () => !peak(analyser.waveform()) && !red(44));
      feed(audio, source, { bus });
      await soon("fed again", () => peak(analyser.waveform()) > 0.45);
      await audio.dispose();
      await audio.context.close();
      return [await playing.ended, problems];`);
    expect(result).toEqual(["stopped", []]);
  });

  test("one engine's mix stream is another's microphone, and disposal ends the tracks", async () => {
    const result = await run(`
      const [talker, listener] = [await start(), await start()];
      // A steady level, since a busy WebKitGTK does not carry a tone whole through a stream.
      talker.post(await createSound(talker, "/level.wav", { loop: true }));
      const { stream } = bankroll.createMixStream(talker);
      const heard = stream.clone();
      const devices = { getUserMedia: () => Promise.reject(new DOMException("No", "NotAllowedError")) };
      Object.defineProperty(navigator, "mediaDevices", { value: devices });
      const denied = await bankroll.feedMicrophone(listener).catch(({ code }) => code);
      devices.getUserMedia = async () => heard;
      const playing = await bankroll.feedMicrophone(listener);
      const analyser = createAnalyser(playing);
      // The file's ends ring where the context has another rate.
      const median = (samples) => samples.toSorted()[samples.length / 2];
      await soon("heard", () => Math.abs(median(analyser.waveform()) - 0.25) < 0.005);
      await Promise.all([talker.dispose(), listener.dispose()]);
      return [denied, ...[stream, heard].map((one) => one.getTracks()[0].readyState), problems];`);
    expect(result).toEqual(["ERR_MICROPHONE", "ended", "ended", []]);
  });
});
