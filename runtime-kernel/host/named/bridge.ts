// For engines that export to the web, across whose border only numbers, strings and callbacks pass.
import type { Bus, Trigger } from "../../link/records.ts";
import { consoleReporter } from "../../link/diagnostics.ts";
import { check, checkOptions, FINITE, FUNCTION, NUMBER, SECONDS, STRING } from "../checks.ts";
import type { Rule } from "../checks.ts";
import type { AudioOptions, WebAudio } from "../create-audio.ts";
import type { Emitter, Playing } from "../handles.ts";
import * as api from "../index.ts";
import { audioRules } from "../option-rules.ts";
import type { Bridge } from "./bridge-types.ts";
import { namedPostTrigger, namedSetBusVolume, namedUnload } from "./calls.ts";
import { namedPauseBus, namedResumeBus, namedStopBus } from "./calls.ts";
import { namedHold } from "./hold.ts";
import type { EventTable } from "./event-table.ts";
import type { Import } from "../../link/lookup/finders.ts";
import type { Table } from "./tables.ts";
import type { AudioWithNames, EmitterWithNames, NamedCalls, Names } from "./types.ts";

type Calls = Omit<Bridge, "audio" | "post"> & {
  post(id: number, event: string, object?: number): void;
};

const optional = (rule: Rule): Rule => ({
  ...rule,
  isType: (value) => value === undefined || rule.isType(value),
  isInRange: (value) => value === undefined || (rule.isInRange?.(value) ?? true),
});

/** Each call's arguments, in order. */
function signatures(): Record<keyof Calls, Record<string, Rule>> {
  const [playing, object, seconds] = [FINITE, optional(FINITE), optional(SECONDS)];
  const vector = { x: NUMBER, y: NUMBER, z: NUMBER };
  return {
    post: { id: FINITE, event: STRING, object },
    stop: { playing, seconds },
    pause: { playing, seconds },
    resume: { playing, seconds },
    seek: { playing, seconds: NUMBER },
    stopAll: { object, seconds },
    setState: { group: STRING, value: STRING },
    setSwitch: { group: STRING, value: STRING, object },
    setParameter: { parameter: STRING, value: NUMBER, object },
    postTrigger: { trigger: STRING, object },
    setPosition: { object: FINITE, ...vector },
    setOrientation: { object: FINITE, ...vector, upX: NUMBER, upY: NUMBER, upZ: NUMBER },
    release: { object: FINITE },
    setBusVolume: { bus: STRING, volume: NUMBER },
    pauseBus: { bus: STRING, seconds },
    resumeBus: { bus: STRING, seconds },
    stopBus: { bus: STRING, seconds },
    setLanguage: { language: STRING },
    load: { name: STRING, callback: optional(FUNCTION) },
    unload: { name: STRING },
    hold: { name: STRING, callback: optional(FUNCTION) },
    releaseHold: { name: STRING },
    onEnd: { playing, callback: FUNCTION },
    onMarker: { playing, callback: FUNCTION },
    onBeat: { playing, callback: FUNCTION },
    dispose: {},
  };
}

type AnyTitle = Names & Record<"states" | "switches", Record<string, string>>;
type FreeCalls = Pick<
  NamedCalls<AnyTitle>,
  "postTrigger" | "setBusVolume" | "pauseBus" | "resumeBus" | "stopBus" | "unload" | "hold"
>;

function callsOn(audio: AudioWithNames<AnyTitle>, free: FreeCalls): Calls {
  const emitters = new Map<number, EmitterWithNames<AnyTitle>>();
  const playings = new Map<number, Playing>();
  /** By name, in lower case. */
  const holds = new Map<string, api.Hold[]>();

  function emitterOf(object: number): EmitterWithNames<AnyTitle> {
    if (!emitters.has(object)) emitters.set(object, audio.emitter());
    return emitters.get(object)!;
  }
  const posterOf = (object = 0): typeof audio | EmitterWithNames<AnyTitle> =>
    object ? emitterOf(object) : audio;
  const ifPlaying = (id: number, work: (playing: Playing) => unknown): void =>
    void (playings.has(id) && work(playings.get(id)!));
  const reported = (error: Error & { code?: string }): string => {
    // The engine has told of the other failures.
    if (error.code === "WARN_UNKNOWN_NAME") audio.session.warnOnce(error.code, error.message);
    return error.message;
  };

  return {
    post(id, event, object): void {
      const playing = posterOf(object).post(event);
      playings.set(id, playing);
      void playing.ended.then(() => playings.delete(id));
    },
    stop: (id, seconds) => ifPlaying(id, (playing) => playing.stop(seconds)),
    pause: (id, fade) => ifPlaying(id, (playing) => api.pause(playing, { fade })),
    resume: (id, fade) => ifPlaying(id, (playing) => api.resume(playing, { fade })),
    seek: (id, seconds) => ifPlaying(id, (playing) => api.seek(playing, seconds)),
    stopAll(object, fade): void {
      const target: api.Audio | Emitter | undefined = object ? emitters.get(object) : audio;
      if (target) api.stop(target, { fade });
    },
    setState: (group, value) => audio.setState(group, value),
    setSwitch: (group, value, object) => posterOf(object).setSwitch(group, value),
    setParameter: (parameter, value, object) => posterOf(object).setParameter(parameter, value),
    postTrigger: (trigger, object) => free.postTrigger(posterOf(object), trigger),
    setPosition(object, ...position): void {
      if (object) emitterOf(object).setPosition(...position);
      else api.setListenerPosition(audio, ...position);
    },
    setOrientation(object, ...axes): void {
      if (object) api.setOrientation(emitterOf(object), ...axes);
      else api.setListenerOrientation(audio, ...axes);
    },
    release(object): void {
      emitters.get(object)?.dispose();
      emitters.delete(object);
    },
    setBusVolume: (bus, volume) => free.setBusVolume(audio, bus, volume),
    pauseBus: (bus, fade) => free.pauseBus(audio, bus, { fade }),
    resumeBus: (bus, fade) => free.resumeBus(audio, bus, { fade }),
    stopBus: (bus, fade) => free.stopBus(audio, bus, { fade }),
    setLanguage: (language) => api.setLanguage(audio, language),
    load(name, callback): void {
      const outcome = audio.load(name).then(() => "", reported);
      void outcome.then((error) => callback?.(name, error));
    },
    unload: (name) => void free.unload(audio, name).catch(reported),
    hold(name, callback): void {
      const [hold, key] = [free.hold(audio, name), name.toLowerCase()];
      holds.set(key, [...(holds.get(key) ?? []), hold]);
      void hold.loaded.then(() => "", reported).then((error) => callback?.(name, error));
    },
    releaseHold(name): void {
      const hold = holds.get(name.toLowerCase())?.shift();
      if (!hold) throw new RangeError(`releaseHold(): ${JSON.stringify(name)} is not held.`);
      void hold.release();
    },
    onEnd(id, callback): void {
      const ended = playings.get(id)?.ended ?? Promise.resolve("unknown");
      void ended.then((reason) => callback(id, reason));
    },
    onMarker: (id, callback) =>
      ifPlaying(id, (playing) =>
        api.onMarker(playing, ({ label, position }) => callback(id, label, position)),
      ),
    onBeat: (id, callback) =>
      ifPlaying(id, (playing) =>
        api.onMusic(playing, {
          beat: ({ bar, beat, time }) => callback(id, bar, beat, time - audio.context.currentTime),
        }),
      ),
    dispose: () => void audio.dispose(),
  };
}

export function namedCreateBridge<Named>(
  createAudio: (options: AudioOptions) => Promise<WebAudio>,
  events: EventTable,
  banks: Table<Import>,
  triggers: Table<Trigger>,
  buses: Table<Bus>,
): Named {
  const free: FreeCalls = {
    postTrigger: namedPostTrigger(triggers),
    setBusVolume: namedSetBusVolume(buses),
    pauseBus: namedPauseBus(buses),
    resumeBus: namedResumeBus(buses),
    stopBus: namedStopBus(buses),
    unload: namedUnload(events, banks),
    hold: namedHold(events, banks),
  };
  function createBridge(options: AudioOptions = {}): Bridge {
    checkOptions("createBridge", options, audioRules());
    const { onDiagnostic: report = consoleReporter() } = options;
    const audio = createAudio(options);
    /** Those that were made before the engine had started. */
    const early: [name: keyof Calls, values: unknown[]][] = [];
    let calls: Partial<Calls> | undefined;
    let lastPlaying = 0;

    // An exception would unwind through the game's WebAssembly, which does not survive that.
    function run(name: keyof Calls, values: unknown[], rules: [string, Rule][] = []): void {
      try {
        for (const [at, [argument, rule]] of rules.entries())
          check(name, argument, values[at], rule);
        if (calls) (calls[name] as ((...values: unknown[]) => void) | undefined)?.(...values);
        else early.push([name, values]);
      } catch (error) {
        report({ code: "ERR_BAD_CALL", message: (error as Error).message });
      }
    }
    function begin(ready: Partial<Calls>): void {
      calls = ready;
      for (const [name, values] of early.splice(0)) run(name, values);
    }
    audio.then(
      (started) => begin(callsOn(started as never, free)),
      ({ code = "ERR_WORKLET_LOAD", message }) => {
        report({ code, message });
        // The game goes on in silence, and must not wait for ever.
        const load: Calls["load"] = (name, callback) =>
          queueMicrotask(() => callback?.(name, message));
        begin({
          load,
          hold: load,
          onEnd: (id, callback) => queueMicrotask(() => callback(id, "failed")),
        });
      },
    );

    const methods = Object.fromEntries(
      Object.entries(signatures()).map(([name, signature]) => {
        const rules = Object.entries(signature);
        return [name, (...values: unknown[]) => run(name as keyof Calls, values, rules)];
      }),
    );
    const post = (event: string, object?: number): number => {
      const id = ++lastPlaying;
      methods.post(id, event, object);
      return id;
    };
    return { ...methods, post, audio } as Bridge;
  }
  return createBridge as Named;
}
