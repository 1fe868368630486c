import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { at, createBus, createSound, disposeSound, distancePositioning, pause } from "bankroll";
import { playSound, resume, seek, setBusVolume, setOrientation, stop } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { afterEach, beforeEach, expect, test } from "vitest";
import { pitchOf } from "../../support/measure.ts";
import { scratchFolder } from "../../support/package.ts";
import { decibels, RATE, rig, runs, samplesOf, sine } from "../../support/rig.ts";

const publicFolder = scratchFolder();
let audio;
beforeEach(() => void (audio = rig({ publicFolder })));
afterEach(() => expect(audio.diagnostics).toEqual([]));

const stereo = (samples) => ({ sampleRate: RATE, channels: [samples, samples] });
/** Levels 1, 2, 3 and 4, for 0.1 s each. */
const stairs = stereo(samplesOf(19_200, (frame) => 1 + Math.floor(frame / 4800)));
const heard = async (seconds) => runs((await audio.step(seconds))[0]);
const last = async (seconds = 0.03) => (await audio.step(seconds)).map((side) => side.at(-1));

test("a sound is posted like an event, into a bus and at a volume", async () => {
  const bus = createBus();
  setBusVolume(audio, bus, 0.5);
  const sound = await createSound(audio, stairs, { bus, volume: 0.5, offset: 0.25 });
  const playing = audio.post(sound);
  expect(await heard(0.2)).toEqual([
    [0.75, 2400],
    [1, 4800],
    [0, 2400],
  ]);
  expect([sound.duration, await playing.ended]).toEqual([0.4, "finished"]);
});

test("one play can have its own loop points and duration", async () => {
  const sound = await createSound(audio, stairs);
  const playing = playSound(audio, sound, { loop: [0.1, 0.3], duration: 0.6 });
  expect(await heard(0.6)).toEqual([1, 2, 3, 2, 3, 2].map((level) => [level, 4800]));
  expect([await last(), await playing.ended]).toEqual([[0, 0], "finished"]);
});

test("pitch and playback rate combine, at the sound's own sample rate", async () => {
  const tone = { sampleRate: 22_050, channels: [sine(400, 44_100, 22_050)] };
  audio.post(await createSound(audio, tone, { pitch: 1200, playbackRate: 1.5 }));
  expect(pitchOf((await audio.step(16_384 / RATE))[0], RATE)).toBeCloseTo(1200, 0);
});

test("the instance cap stops the oldest", async () => {
  const sound = await createSound(audio, stairs, { maxInstances: 2 });
  const posts = [0, 0.01, 0.02].map((time) => at(audio, time, () => audio.post(sound)));
  expect(await last(0.05)).toEqual([2, 2]);
  await audio.finish();
  const reasons = await Promise.all(posts.map(({ ended }) => ended));
  expect(reasons).toEqual(["stopped", "finished", "finished"]);
});

test("pause, resume, seek and stop work on it", async () => {
  const sound = await createSound(audio, stairs, { loop: true });
  const playing = audio.post(sound);
  await audio.step(0.01);
  pause(playing);
  expect(await last(0.5)).toEqual([0, 0]);
  resume(playing);
  expect(await last()).toEqual([1, 1]);
  seek(playing, 0.3);
  expect(await last()).toEqual([4, 4]);
  stop(audio, { event: sound });
  expect([await last(), await playing.ended]).toEqual([[0, 0], "stopped"]);
});

test.each([
  [{ distanceModel: "linear", maxDistance: 5 }, 0.25],
  [{ distanceModel: "inverse", rolloff: 2 }, 1 / 7],
  [{ distanceModel: "exponential", rolloff: 2 }, 1 / 16],
  [{ cone: { inner: 30, outer: 60, volume: decibels(0.1) } }, 0.025],
])("3D by %j", async (settings, gain) => {
  const mono = { sampleRate: RATE, channels: [stairs.channels[0]] };
  const emitter = audio.emitter();
  emitter.setPosition(4, 0, 0);
  setOrientation(emitter, 1, 0, 0);
  emitter.post(await createSound(audio, mono, { positioning: distancePositioning(settings) }));
  expect(await last()).toEqual([expect.closeTo(0, 4), expect.closeTo(gain, 4)]);
});

test("bytes, URLs and the first alternative that loads; surround is folded to stereo", async () => {
  const channels = [1, 2, 4, 8, 16, 32].map((level) => new Float32Array(4800).fill(level / 32));
  const bytes = encodeFloatWav({ sampleRate: RATE, channels });
  writeFileSync(join(publicFolder, "a b.wav"), bytes);
  writeFileSync(join(publicFolder, "page.ogg"), "<!doctype html>");
  const sources = [
    new Uint8Array(bytes).buffer,
    "/a b.wav?v=2",
    ["no.ogg", "page.ogg", "a%20b.wav"],
  ];
  for (const source of sources) {
    audio.post(await createSound(audio, source));
    const expected = [1 + 20 * Math.SQRT1_2, 2 + 36 * Math.SQRT1_2];
    expect(await last()).toEqual(expected.map((level) => expect.closeTo(level / 32, 6)));
    await audio.finish();
  }
  await expect(createSound(audio, ["no.ogg", "page.ogg"])).rejects.toMatchObject({
    code: "ERR_MEDIA_LOAD",
    message: expect.stringMatching(/no\.ogg: ENOENT.*page\.ogg: it is not/),
  });
});

test("bad sources and options are refused", async () => {
  await expect(createSound(audio, undefined)).rejects.toThrow(/source must be a URL/);
  await expect(createSound(audio, stereo(new Float32Array()))).rejects.toThrow(/empty/);
  await expect(createSound(audio, stairs, { loop: [1, 2] })).rejects.toThrow(/loop/);
  await expect(createSound(audio, stairs, { playbackRate: 0 })).rejects.toThrow(/octaves/);
  await expect(createSound(audio, stairs, { volume: NaN })).rejects.toThrow(/volume/);
  expect(() => playSound(audio, createSound(audio, stairs))).toThrow(/await it/);
});

test("many plays add no record, and disposal stops and refuses it", async () => {
  const sound = await createSound(audio, stairs, { loop: true, maxInstances: 1 });
  const { linker, endings } = audio.session;
  const records = linker.records.length;
  for (let pitch = 0; pitch < 300; pitch++) {
    at(audio, pitch / 1000, () => playSound(audio, sound, { pitch }));
  }
  await audio.step(0.4);
  expect([linker.records.length, endings.size]).toEqual([records, 1]);
  disposeSound(audio, sound);
  expect([await last(), endings.size]).toEqual([[0, 0], 0]);
  expect(await audio.post(sound).ended).toBe("refused");
  expect(audio.diagnostics.splice(0)).toMatchObject([{ code: "WARN_SOUND_DISPOSED" }]);
});
