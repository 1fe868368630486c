import { at } from "bankroll";
import { describe, expect, test } from "vitest";
import { playing, RATE, rig, steady } from "../../support/rig.ts";

const oneShot = (level, frames = RATE) => playing(steady(level, frames));
const loop = (level) => playing(steady(level, 1000, { loops: 0 }));
const codes = (audio) => audio.diagnostics.map(({ code }) => code);
const lastLevel = async (audio) => (await audio.step(0.05))[0].at(-1);

/** Every state that the engine's next voice enters. */
function watchStates(audio) {
  const states: string[] = [];
  const note = (playback) => playback.state && states.push(playback.state);
  audio.engine.observe({ created: note, entered: note });
  return states;
}

describe("states", () => {
  test("a voice that plays out is never released, and one that is stopped always is", async () => {
    const audio = rig();
    const states = watchStates(audio);
    audio.post(oneShot(1, 100));
    await audio.finish();
    expect(states.splice(0).join()).toBe("created,scheduled,active,finished,disposed");

    const handle = audio.post(oneShot(1));
    await audio.step(0.01);
    handle.stop();
    await audio.finish();
    expect(states.join()).toBe("created,scheduled,active,releasing,finished,disposed");
    expect(audio.diagnostics).toEqual([]);
  });

  test("a voice whose media cannot be loaded fails", async () => {
    const audio = rig({ media: () => Promise.reject(new Error("gone")) });
    const states = watchStates(audio);
    const handle = audio.post(oneShot(1));
    await audio.finish();
    expect(states.join()).toBe("created,scheduled,failed,disposed");
    expect(await handle.ended).toBe("failed");
  });

  test("an illegal transition is a fault of that voice alone", async () => {
    const audio = rig();
    audio.post(oneShot(1));
    audio.post(oneShot(2));
    await audio.step(0.01);
    const [voice] = audio.engine.voices;
    audio.engine.guard(() => voice.enter("scheduled"), voice);
    expect(await lastLevel(audio)).toBe(2);
    expect(codes(audio)).toEqual(["ERR_RUNTIME_FAULT"]);
  });

  test("stopping a voice that has ended does nothing", async () => {
    const audio = rig();
    const handle = audio.post(oneShot(1, 1000));
    await audio.step(0.01);
    const [voice] = audio.engine.voices;
    await audio.finish();
    voice.stop();
    handle.stop(1);
    expect(await lastLevel(audio)).toBe(0);
    expect([voice.state, await handle.ended, codes(audio)]).toEqual(["disposed", "finished", []]);
  });

  test.each([
    [{ release: 0 }, 0.001, 480],
    [{ release: 0.05 }, 0, 2400],
  ])("with %o, a stop over %f s falls straight for %i frames", async (settings, fade, frames) => {
    const audio = rig();
    const handle = audio.post(playing(steady(1, RATE, settings)));
    at(audio, 1000 / RATE, () => handle.stop(fade));
    const [left] = await audio.step(0.1);
    expect([0, 0.5, 1].map((part) => left[1000 + part * frames])).toEqual([1, 0.5, 0]);
  });
});

describe("pools", () => {
  async function started(options, events) {
    const audio = rig(options);
    await audio.load(...events);
    const handles = events.map((event) => audio.post(event));
    await audio.step(128 / RATE);
    return { audio, handles };
  }

  test("a finished voice gives up its slot first", async () => {
    const { audio, handles } = await started({ oneShotVoices: 3 }, [
      oneShot(1),
      oneShot(2),
      oneShot(4, 150),
    ]);
    const next = oneShot(8);
    await audio.load(next);
    handles[1].stop(0.5);
    at(audio, 200 / RATE, () => audio.post(next));
    const [left] = await audio.step(0.3);
    expect(left[12_000]).toBeCloseTo(1 + 2 * 0.5 + 8, 5);
    expect(codes(audio)).toEqual(["WARN_VOICE_LIMIT"]);
  });

  test("then a releasing one, whose fade is hurried and not cut", async () => {
    const { audio, handles } = await started({ oneShotVoices: 2 }, [oneShot(1), oneShot(2)]);
    handles[1].stop(100);
    audio.post(oneShot(0));
    const [left] = await audio.step(0.05);
    expect(left[240]).toBeCloseTo(2, 3);
    expect(left[480]).toBe(1);
    expect(codes(audio)).toEqual(["WARN_VOICE_LIMIT"]);
  });

  test("then the oldest one-shot", async () => {
    const { audio, handles } = await started({ oneShotVoices: 2 }, [oneShot(1), oneShot(2)]);
    audio.post(oneShot(4));
    expect(await lastLevel(audio)).toBe(6);
    expect(await handles[0].ended).toBe("stopped");
    expect(codes(audio)).toEqual(["WARN_VOICE_LIMIT"]);
  });

  test("a continuous voice evicts no equal, and waits for its slot", async () => {
    const { audio, handles } = await started({ continuousVoices: 2 }, [loop(1), loop(2)]);
    audio.post(loop(4));
    expect(await lastLevel(audio)).toBe(3);
    handles[0].stop();
    expect(await lastLevel(audio)).toBe(6);
    expect(codes(audio)).toEqual(["WARN_VOICE_LIMIT"]);
  });

  test("a burst of one-shots leaves the continuous pool alone", async () => {
    const { audio } = await started({ oneShotVoices: 2, continuousVoices: 1 }, [loop(16)]);
    const shot = oneShot(1);
    for (let count = 0; count < 10; count++) audio.post(shot);
    expect(await lastLevel(audio)).toBe(18);
    expect(codes(audio)).toEqual(Array(8).fill("WARN_VOICE_LIMIT"));
  });
});
