import { setAudioSessionType, type WebAudio } from "bankroll";
import { afterEach, expect, test, vi } from "vitest";
import { keepRunning } from "../../../runtime-kernel/host/page/keep-running.ts";
import { watchContext } from "../../../runtime-kernel/host/page/watch-context.ts";
import { compiled } from "../../support/compiled.ts";
import { RATE, rig, runs } from "../../support/rig.ts";

afterEach(() => vi.unstubAllGlobals());

const level = (value, seconds) => ({
  samples: Array(2).fill(new Float32Array(seconds * RATE).fill(value)),
});

test("of what is posted before the gesture, finite music and streams start and one-shots do not", async () => {
  const { Events, start } = await compiled({
    events: {
      jingle: {
        kind: "musicSegment",
        children: [{ kind: "musicTrack", name: "tune", clips: [level(0.25, 1)] }],
      },
      song: { name: "song_sound", ...level(0.125, 11) },
      steps: {
        kind: "randomSequence",
        children: [{ name: "step", initialDelay: 0.1, ...level(0.5, 1) }],
      },
    },
  });
  let allowed = false;
  const page = new EventTarget();
  const context = Object.assign(new EventTarget(), {
    state: "suspended",
    currentTime: 0,
    resume: async () => void (allowed && (context.state = "running")),
  });
  vi.stubGlobal("document", page);
  const audio = start();
  audio.session.context = context as unknown as AudioContext;
  keepRunning(audio.session);
  watchContext(audio.session);

  const [, , steps] = [Events.jingle, Events.song, Events.steps].map((event) => audio.post(event));
  await audio.flush();
  allowed = true;
  for (const type of ["keydown", "keyup"]) page.dispatchEvent(new Event(type));
  expect(context.state).toBe("running");
  expect(runs((await audio.step(2))[0])).toEqual([
    [0.375, RATE],
    [0.125, RATE],
  ]);
  expect([await steps.ended, audio.diagnostics]).toEqual(["refused", []]);
  await audio.dispose();
});

test("the audio session type lasts until disposal, where there is one", async () => {
  const audio = rig() as unknown as WebAudio;
  vi.stubGlobal("navigator", {});
  expect(setAudioSessionType(audio, "playback")).toBe(false);
  const audioSession = { type: "auto" };
  vi.stubGlobal("navigator", { audioSession });
  setAudioSessionType(audio, "ambient");
  setAudioSessionType(audio, "playback");
  expect(audioSession.type).toBe("playback");
  await audio.dispose();
  expect(audioSession.type).toBe("auto");
});
