import { at, pauseWhileHidden, playSound, postExternal, resumeAudio, speak } from "bankroll";
import { createSound, getParameter, suspendAudio, type WebAudio } from "bankroll";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { keepRunning } from "../../../runtime-kernel/host/page/keep-running.ts";
import { watchContext } from "../../../runtime-kernel/host/page/watch-context.ts";
import { compiled } from "../../support/compiled.ts";
import { level } from "../../support/positioned.ts";

const once = { ...level(0.01, 0.01), loops: 1 };
const supplied = { sampleRate: 48_000, channels: once.samples };
const { Events, Dialogues, ExternalSources, Parameters, start } = await compiled({
  parameters: { speed: 5 },
  switches: { who: ["hero"] },
  nodes: [{ name: "line", ...once }],
  dialogueEvents: { greet: { groups: ["who"], paths: { "*": "line" } } },
  events: { shot: once, hum: level(0.5, 0.5), radio: { external: "message" } },
});

/** Its clock runs with the test's, unless it is frozen. Suspending thaws it. */
class Context extends EventTarget {
  state = "suspended";
  allowed = true;
  frozen = false;
  #started = Date.now();
  get currentTime() {
    return this.frozen || this.state !== "running" ? 0 : (Date.now() - this.#started) / 1000;
  }
  become(state: string) {
    if (this.state === state) return;
    this.state = state;
    this.dispatchEvent(new Event("statechange"));
  }
  async suspend() {
    this.frozen = false;
    this.become("suspended");
  }
  async resume() {
    if (!this.allowed) await new Promise(() => {});
    this.become("running");
  }
}

let context: Context;
let page;
const engines = [];
beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
  vi.stubGlobal("document", (page = Object.assign(new EventTarget(), { hidden: false })));
  context = new Context();
});
afterEach(async () => {
  for (const audio of engines.splice(0)) await audio.dispose();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);

function show(isShown: boolean) {
  page.hidden = !isShown;
  page.dispatchEvent(new Event("visibilitychange"));
}

async function engine(autoResume?: boolean) {
  const audio = Object.assign(start(), { context } as unknown as WebAudio);
  audio.session.context = audio.context;
  keepRunning(audio.session, autoResume);
  watchContext(audio.session);
  engines.push(audio);
  await audio.load(...Object.values(Events), Dialogues.greet);
  return audio;
}

const firstSample = async (audio) => (await audio.step(0.005))[0][0];

test.each([
  ["suspendAudio", suspendAudio, resumeAudio],
  ["a hidden page", () => show(false), () => show(true)],
])("no kind of one-shot that is posted under %s sounds after it", async (_, suspend, resume) => {
  const audio = await engine();
  const sound = await createSound(audio, supplied);
  pauseWhileHidden(audio);
  await wait(500);
  await suspend(audio);
  audio.post(Events.hum);
  const posts = [];
  for (let frame = 0; frame < 5; frame++) {
    posts.push(
      audio.post(Events.shot),
      at(audio, 0, () => audio.post(Events.shot)),
      speak(audio, Dialogues.greet),
      postExternal(audio, Events.radio, [[ExternalSources.message, supplied]]),
      playSound(audio, sound, { volume: 2 }),
    );
    await wait(16);
  }
  expect(context.state).toBe("suspended");
  await resume(audio);
  expect([context.state, await firstSample(audio)]).toEqual(["running", 0.5]);
  expect(await Promise.all(posts.map(({ ended }) => ended))).toEqual(Array(25).fill("refused"));
});

test("a one-shot in the turn that resumes is heard", async () => {
  const audio = await engine();
  await suspendAudio(audio);
  audio.post(Events.shot);
  await resumeAudio(audio);
  expect(await firstSample(audio)).toBeCloseTo(0.01, 6);
});

test.each([0, 0.001])(
  "while it starts, posts of one event at %d s do not pile up",
  async (time) => {
    context.allowed = false;
    const audio = await engine();
    for (let frame = 0; frame < 35; frame++) {
      at(audio, time, () => audio.post(Events.shot));
      await wait(16);
    }
    context.become("running");
    expect((await audio.step(0.005))[0][100]).toBeCloseTo(0.01, 6);
  },
);

test("after an interruption, what was posted during it is not heard", async () => {
  const audio = await engine();
  await wait(5000);
  context.allowed = false;
  context.become("interrupted");
  audio.post(Events.shot);
  await wait(1000);
  context.become("running");
  expect(await firstSample(audio)).toBe(0);
});

test.each(["a post", "the timer"])("with no gesture in our frame, %s resumes", async (cause) => {
  context.allowed = false;
  const audio = await engine();
  await wait(10_200);
  context.allowed = true;
  if (cause === "a post") audio.post(Events.shot);
  await wait(cause === "a post" ? 0 : 500);
  expect(context.state).toBe("running");
  expect(await firstSample(audio)).toBeCloseTo(cause === "a post" ? 0.01 : 0, 6);
});

test.each([
  ["autoResume: false", () => engine(false)],
  ["suspendAudio", async () => suspendAudio(await engine())],
  ["pauseWhileHidden", async () => [pauseWhileHidden(await engine()), show(false)]],
])("nothing, and no second engine, resumes against %s", async (_, hold) => {
  await hold();
  const second = await engine();
  second.post(Events.hum);
  page.dispatchEvent(new Event("click"));
  await wait(10_000);
  expect(context.state).toBe("suspended");
});

test("with autoResume: false, a page that comes back starts only what it stopped", async () => {
  pauseWhileHidden(await engine(false));
  for (const state of ["suspended", "running"]) {
    context.become(state);
    show(false);
    show(true);
    expect(context.state).toBe(state);
  }
});

test("a suspension ends with the engine that asked for it", async () => {
  const [first] = [await engine(), await engine()];
  await suspendAudio(first);
  await first.dispose();
  await wait(500);
  expect(context.state).toBe("running");
});

test("a frozen clock is restarted, and one that runs is left alone", async () => {
  await engine();
  const suspend = vi.spyOn(context, "suspend");
  await wait(10_000);
  expect(suspend).not.toHaveBeenCalled();
  context.frozen = true;
  await wait(1500);
  expect([context.state, context.frozen, suspend.mock.calls.length]).toEqual(["running", false, 1]);
});

test("closing the context settles every promise", async () => {
  context.allowed = false;
  const audio = await engine();
  vi.spyOn(audio.session.transport, "post").mockImplementation(() => {});
  const pending = [
    audio.post(Events.hum).ended,
    getParameter(audio, Parameters.speed),
    audio.flush(),
    resumeAudio(audio),
  ];
  context.become("closed");
  expect(await Promise.all(pending)).toEqual(["stopped", 5, undefined, undefined]);
  expect([await audio.post(Events.hum).ended, vi.getTimerCount()]).toEqual(["refused", 0]);
});
