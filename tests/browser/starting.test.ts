import { beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, useBrowser } from "../support/browsers.ts";
import { bundlers, writeEntry } from "../support/package.ts";
import { IMPORT, level, useGame } from "./game.ts";

const game = useGame();
let site;

beforeAll(async () => {
  await game.build({
    states: { mood: ["calm", "tense"] },
    nodes: [{ name: "line", ...level(0.5, 0.1) }],
    dialogueEvents: { greet: { groups: ["mood"], paths: { "*": "line" } } },
    events: {
      radio: { external: "message" },
      hum: { name: "hum_sound", loops: 0, ...level(0.125, 0.1) },
      bang: [
        { kind: "play", node: { name: "bang_sound", ...level(0.5, 0.1) } },
        { kind: "play", node: "bang_sound", delay: 0.05 },
        { kind: "setState", group: "mood", value: "tense", delay: 0.05 },
      ],
      blip: { name: "blip_sound", ...level(0.25, 0.1) },
      mood: {
        kind: "switch",
        group: "mood",
        defaultValue: "calm",
        cases: { tense: { name: "tense_sound", ...level(0.0625, 0.1) } },
      },
    },
  });
  site = await game.serve();
});

test("importing the package bundles to nothing", async () => {
  const entry = writeEntry(game.folder, "bare", `import "bankroll";`);
  expect(await bundlers.esbuild(entry, { ignoreAnnotations: true })).toBe("");
});

test("with no AudioWorklet, the error says what to do", async () => {
  const { createAudio } = await import("bankroll");
  await expect(createAudio()).rejects.toMatchObject({
    code: "ERR_NO_WORKLET",
    message: expect.stringContaining("https"),
  });
});

describe.each(BROWSERS)("%s", (name) => {
  const run = useBrowser(name, { needsGesture: true });

  test("a click starts loops and its own one-shot, and earlier one-shots stay silent", async () => {
    const result = await run(
      site,
      `${IMPORT}
      const audio = await game.start();
      const states = [];
      game.watchState(audio, (state) => states.at(-1) === state || states.push(state));
      game.showUnmuteButton(audio);
      const samples = await game.record(audio);
      await audio.load(Events.hum, Events.bang, Events.blip, Events.mood);
      audio.post(Events.hum);
      const bang = audio.post(Events.bang);
      // By now the context has had its time to start.
      await sleep(3100);
      await audio.flush();
      const locked = [audio.context.state, document.querySelector("button").textContent];

      const clicked = new Promise((done) => (document.onclick = () => done(audio.post(Events.blip).ended)));
      await click();
      const blip = await clicked;
      await bang.ended;
      await audio.post(Events.mood).ended;
      const heard = samples.length;
      await until(() => samples.length > heard + 12000);
      const button = !!document.querySelector("button");
      await audio.dispose();
      const levels = [...new Set(game.runs(samples).filter(([, frames]) => frames > 8).map(([level]) => level).filter(Boolean))];
      const peak = samples.reduce((a, b) => Math.max(a, b));
      return { locked, blip, isQuiet: peak < 0.45, levels: levels.sort(), button, states, diagnostics };`,
    );
    expect(result).toEqual({
      locked: ["suspended", "Turn sound on"],
      blip: "finished",
      isQuiet: true,
      // The hum; with the sound of the state that bang set; with the blip.
      levels: [0.125, 0.188, 0.375],
      button: false,
      states: ["suspended", "running", "closed"],
      diagnostics: [],
    });
  });

  test("it recovers from a suspension, but for one that the game or a hidden page asks for", async () => {
    const states = await run(
      site,
      `${IMPORT}
      const audio = await game.start();
      const { context } = audio;
      const becomes = (state) => until(() => context.state === state);
      const show = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      await click();
      await becomes("running");
      await context.suspend();
      await becomes("running");

      game.pauseWhileHidden(audio);
      show(true);
      await becomes("suspended");
      await sleep(300);
      const states = [context.state];
      show(false);
      await becomes("running");

      await game.suspendAudio(audio);
      await click();
      await sleep(300);
      states.push(context.state);
      await game.resumeAudio(audio);
      await becomes("running");
      await audio.dispose();
      return states;`,
    );
    expect(states).toEqual(["suspended", "suspended"]);
  });

  test("one-shots that are posted during a suspension do not sound after it", async () => {
    const result = await run(
      site,
      `${IMPORT}
      const audio = await game.start();
      const { context } = audio;
      const show = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
      const samples = await game.record(audio);
      const supplied = { sampleRate: 48000, channels: [new Float32Array(4800).fill(0.5)] };
      await audio.load(Events.hum, Events.blip, Events.radio, game.Dialogues.greet);
      game.pauseWhileHidden(audio);
      await click();
      await until(() => context.state === "running");
      audio.post(Events.hum);

      const posts = [];
      for (const [suspend, resume] of [
        [() => game.suspendAudio(audio), () => game.resumeAudio(audio)],
        [() => show(true), () => show(false)],
      ]) {
        await suspend();
        await until(() => context.state === "suspended");
        for (let frame = 0; frame < 10; frame++) {
          posts.push(
            audio.post(Events.blip),
            game.speak(audio, game.Dialogues.greet),
            game.postExternal(audio, Events.radio, [[game.ExternalSources.message, supplied]]),
          );
          await sleep(10);
        }
        await resume();
        const heard = samples.length;
        await until(() => samples.length > heard + 12000);
      }
      const reasons = new Set(await Promise.all(posts.map(({ ended }) => ended)));
      await audio.dispose();
      // At another rate than its own, the hum's hard start rings for a few frames.
      const steady = samples.slice(samples.findIndex(Boolean) + 16);
      return { peak: steady.reduce((a, b) => Math.max(a, b)), reasons: [...reasons], diagnostics };`,
    );
    const peak = expect.closeTo(0.125, 4);
    expect(result).toEqual({ peak, reasons: ["refused"], diagnostics: [] });
  });

  test("a frozen clock restarts, a second engine leaves a suspension, and closing settles all", async () => {
    const result = await run(
      site,
      `${IMPORT}
      const context = new AudioContext();
      const first = await game.start({ context });
      await click();
      await until(() => context.currentTime > 0);

      // As on iOS, whose clock goes on only after a suspension.
      Object.defineProperty(context, "currentTime", { value: 1, configurable: true });
      await new Promise((go) => context.addEventListener("statechange", go, { once: true }));
      delete context.currentTime;
      const thawedAt = context.currentTime;
      await until(() => context.state === "running" && context.currentTime > thawedAt + 0.05);

      await game.suspendAudio(first);
      const second = await game.start({ context });
      const hum = second.post(Events.hum);
      await click();
      await sleep(700);
      const held = context.state;

      await context.close();
      await Promise.all([first.flush(), game.memoryUsed(second), game.resumeAudio(first)]);
      return [held, await hum.ended, diagnostics];`,
    );
    expect(result).toEqual(["suspended", "stopped", []]);
  });

  test("two engines share a context, each with its own destination", async () => {
    const levels = await run(
      site,
      `${IMPORT}
      const context = new OfflineAudioContext(2, 1000, 48000);
      const destination = new GainNode(context, { gain: 0.5 });
      destination.connect(context.destination);
      const engines = [await game.start({ context }), await game.start({ destination }), await game.start({ context })];
      for (const audio of engines) audio.post(Events.blip);
      for (const audio of engines) await audio.flush();
      await engines[2].dispose();
      return game.runs((await context.startRendering()).getChannelData(0));`,
    );
    expect(levels).toEqual([[0.375, 1000]]);
  });

  test("two hundred engines leave no listener, timer, URL, connection or context", async () => {
    const left = await run(
      site,
      `${IMPORT}
      const pause = window.setTimeout.bind(window);
      const open = { listeners: new Set(), timers: new Set(), urls: new Set(), nodes: new Set() };
      const spy = (owner, method, note) => {
        const real = owner[method];
        owner[method] = function (...values) {
          const result = real.apply(this, values);
          note(result, values, this);
          return result;
        };
      };
      spy(EventTarget.prototype, "addEventListener", (_, [, , options], target) => {
        if (!(target instanceof AbortSignal)) open.listeners.add(options?.signal ?? {});
      });
      window.setTimeout = (callback, ms) => {
        const id = pause(() => (open.timers.delete(id), callback()), ms);
        open.timers.add(id);
        return id;
      };
      spy(window, "setInterval", (id) => open.timers.add(id));
      spy(window, "clearTimeout", (_, [id]) => open.timers.delete(id));
      spy(window, "clearInterval", (_, [id]) => open.timers.delete(id));
      spy(URL, "createObjectURL", (url) => open.urls.add(url));
      spy(URL, "revokeObjectURL", (_, [url]) => open.urls.delete(url));
      spy(AudioNode.prototype, "connect", (_, __, node) => open.nodes.add(node));
      spy(AudioNode.prototype, "disconnect", (_, __, node) => open.nodes.delete(node));

      const shared = new AudioContext();
      const states = new Set();
      const engines = [];
      for (let cycle = 0; cycle < 200; cycle++) {
        const owns = cycle % 10 === 0;
        const audio = await game.start(owns ? {} : { context: shared });
        game.pauseWhileHidden(audio);
        game.showUnmuteButton(audio);
        await audio.load(Events.blip);
        const { ended } = audio.post(Events.blip);
        await audio.dispose();
        await ended;
        states.add([owns, audio.context.state === "closed"].join());
        engines.push(new WeakRef(audio.session));
      }
      await shared.close();
      const listeners = [...open.listeners].filter((signal) => !signal.aborted).length;
      open.listeners.clear();
      // Only Chromium lets a page ask for a collection.
      for (let pass = 0; pass < 5; pass++) await new Promise((done) => pause(done, 20)).then(() => window.gc?.());
      return {
        listeners,
        others: [open.timers.size, open.urls.size, open.nodes.size, document.querySelectorAll("button").length],
        states: [...states],
        alive: engines.filter((engine) => engine.deref()).length,
        diagnostics,
      };`,
    );
    expect(left).toMatchObject({
      listeners: 0,
      others: [0, 0, 0, 0],
      states: ["true,true", "false,false"],
      diagnostics: [],
    });
    if (name === "chromium") expect(left.alive).toBeLessThan(2);
  });
});

// Each has a browser of its own, since Chromium carries a gesture over to a site's later pages.
describe.each(BROWSERS)("%s, framed", (name) => {
  const run = useBrowser(name, { needsGesture: true });

  test("a click outside the game's frame unlocks it, wherever resume() would work", async () => {
    const page = `<!doctype html><script type="module">
      import * as game from "/game.js";
      window.plain = new AudioContext();
      window.audio = await game.start();
    </script>`;
    site.routes.set("/frame.html", (_, response) =>
      response.setHeader("content-type", "text/html").end(page),
    );
    const [before, after, plain] = await run(
      site,
      `const frame = document.body.appendChild(document.createElement("iframe"));
      frame.style.cssText = "position:fixed;right:0;bottom:0;width:1px;height:1px;border:0";
      frame.src = "/frame.html";
      await until(() => frame.contentWindow.audio);
      const { audio, plain } = frame.contentWindow;
      const before = audio.context.state;
      const clicked = new Promise((go) => (document.onclick = go));
      await click();
      await clicked;
      // A refusal has no answer, so only time can show it.
      await sleep(100);
      await Promise.race([plain.resume(), sleep(5000)]);
      const unlocked = until(() => audio.context.state !== "suspended");
      if (plain.state === "running") await Promise.race([unlocked, sleep(15000)]);
      const states = [before, audio.context.state, plain.state];
      await audio.dispose();
      return states;`,
    );
    expect([before, after, plain]).toEqual(["suspended", "running", "running"]);
  });
});
