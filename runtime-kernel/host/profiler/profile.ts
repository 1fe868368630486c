import unit from "#unit/profiler/profiler";
import type { EngineProfile, GainPart, Happening } from "../../link/profiler/reports.ts";
import type { Bus } from "../../link/records.ts";
import { ARRAY, check, checkList, checkOptions, FUNCTION } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { memoryUsed } from "../loading/memory-used.ts";
import { BUS } from "../record-rules.ts";
import { labelOf, messageOf, type NameOf } from "./messages.ts";

export interface LogEntry extends Happening {
  /** What happened and why, such as "node 42 refused: limit 2 on bus 7". */
  readonly message: string;
}

export interface Snapshot extends EngineProfile<GainPart & { readonly label: string }> {
  /** Bytes of decoded audio. */
  readonly memory: number;
  /** How often the device has run out of samples, where the browser counts it. */
  readonly dropouts?: number;
}

export interface ProfilerOptions {
  /** Receives each post, choice, refusal and eviction. By default each goes to the console. */
  onLog?: (entry: LogEntry) => void;
  /** Names for the messages. A game ships only its events' names, so by default they give IDs. */
  nameOf?: NameOf;
}

export interface Profiler {
  /** The voices, buses and music as they are now. Undefined once it has stopped. */
  snapshot(): Promise<Snapshot | undefined>;
  /** Changes what is heard, and nothing that the engine decides. It replaces the last call. */
  monitor(buses: { muted?: readonly Bus[]; soloed?: readonly Bus[] }): void;
  /** Ends the log and the metering, and any mute or solo. */
  stop(): void;
}

function toConsole({ time, event, message }: LogEntry): void {
  console.log("Bankroll %s", `${time.toFixed(3)} ${event ? `${event}: ` : ""}${message}`);
}

function dropoutsOf(audio: Audio): number | undefined {
  const { context } = audio as { context?: { playbackStats?: { underrunEvents: number } } };
  return context?.playbackStats?.underrunEvents;
}

/** Starts explaining what an engine does. An engine has one profiler: a second stops the first. */
export function profile(audio: Audio, options: ProfilerOptions = {}): Profiler {
  check("profile", "audio", audio, AUDIO);
  checkOptions("profile", options, { onLog: FUNCTION, nameOf: FUNCTION });
  const { session } = audio;
  const { handlers } = session;
  const { onLog = toConsole, nameOf = (): undefined => undefined } = options;
  let latest: EngineProfile | undefined;
  /** Two snapshots can arrive before either is handed over. */
  const unreported: EngineProfile["ended"] = [];

  const log = (happening: Happening): void =>
    onLog({ ...happening, message: messageOf(happening, nameOf) });
  const isRunning = (): boolean => handlers.happening === log && !session.disposed;
  handlers.happening = log;
  handlers.snapshot = (taken: EngineProfile) => {
    latest = taken;
    unreported.push(...taken.ended);
  };
  session.send([unit, "start"]);

  return {
    async snapshot(): Promise<Snapshot | undefined> {
      if (!isRunning()) return undefined;
      session.send([unit, "snapshot"]);
      const memory = await memoryUsed(audio);
      if (!isRunning() || !latest) return undefined;
      const [voices, ended] = [latest.voices, unreported.splice(0)].map((list) =>
        list.map((voice) => ({
          ...voice,
          parts: voice.parts.map((part) => ({ ...part, label: labelOf(part, nameOf) })),
        })),
      );
      return { ...latest, voices, ended, memory, dropouts: dropoutsOf(audio) };
    },
    monitor(buses): void {
      checkOptions("monitor", buses, { muted: ARRAY, soloed: ARRAY }, "buses");
      const { muted = [], soloed = [] } = buses;
      checkList("monitor", "buses.muted", muted, BUS);
      checkList("monitor", "buses.soloed", soloed, BUS);
      const ids = [muted, soloed].map((list) => list.map(({ id }) => id));
      if (isRunning()) session.send([unit, "monitor", ...ids]);
    },
    stop(): void {
      if (!isRunning()) return;
      delete handlers.happening;
      session.send([unit, "stop"]);
    },
  };
}
