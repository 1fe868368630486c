import { fileURLToPath } from "node:url";
import { InvalidArgumentError, type Command } from "commander";
import type { AudioDiagnostic } from "../../runtime-kernel/host/diagnostics.ts";
import { CHANNEL_COUNTS, type SpeakerLayout } from "../../runtime-kernel/link/speakers.ts";
import { descriptionKey } from "../model/names.ts";
import { readTitle } from "../read/index.ts";
import { CUE_FORMS, parseCue, startsEvent, type Cue } from "../render/cues.ts";
import type { Stage } from "../render/stage.ts";
import { applyOverrides } from "../overrides/index.ts";
import { loadPlugins } from "../overrides/load-plugins.ts";
import { stillLacking } from "../overrides/still-lacking.ts";
import { applyLevels } from "../warning-levels.ts";
import { addInputOptions, INPUT_HELP, toReadOptions, type InputFlags } from "./input-options.ts";
import { addLevelOptions, type LevelFlags } from "./level-options.ts";
import { numberBetween } from "./numbers.ts";
import { addOverrideOptions, type OverrideFlags } from "./override-options.ts";
import { summarised } from "./summary.ts";
import { printDiagnostics, progress } from "./terminal.ts";

/** An hour of 32-bit stereo is 1.4 GB, and a WAV file cannot pass 4. */
const MAX_SECONDS = 3600;

/** What `render` and `play` both take. */
export interface PlaybackFlags extends InputFlags, LevelFlags, OverrideFlags {
  seconds?: number;
  seed: number;
  at?: Cue[];
  channels?: SpeakerLayout;
}

export interface NamedEvent {
  id: number;
  name: string;
}

export interface Performance {
  stage: Stage;
  /** The events that were named or, if all were asked for, the title's. */
  listed: NamedEvent[];
  inputPaths: string[];
  /** The cues, and then posts of these events at time 0. */
  scriptFor(played: NamedEvent[]): Cue[];
  /** Where to stop a script that has not ended. */
  secondsFor(script: Cue[]): number;
}

function collectCue(text: string, earlier: Cue[] = []): Cue[] {
  const cue = parseCue(text);
  if (!cue) throw new InvalidArgumentError(`Give the seconds, then ${CUE_FORMS}.`);
  return [...earlier, cue];
}

/** Adds `<input...> [event...]`, which `splitInputs` tells apart, and the options. */
export function addPlaybackOptions(command: Command): Command {
  command
    .usage("[options] <input...> [event...]")
    .argument("<input>", INPUT_HELP)
    .argument("[event...]", "events to post at time 0, by name or ID")
    .option(
      "--seconds <n>",
      "stop here if it has not ended (default: 30 if it is endless)",
      numberBetween(0, MAX_SECONDS),
    )
    .option("--seed <n>", "the seed of every random choice", numberBetween(0, 2 ** 32 - 1, true), 0)
    .option("--at <cue>", `"SECONDS VERB ARG" (repeatable): ${CUE_FORMS}`, collectCue);
  return addInputOptions(addOverrideOptions(addLevelOptions(command)));
}

export function longestSeconds({ channels = "stereo" }: PlaybackFlags): number {
  return (MAX_SECONDS * 2) / CHANNEL_COUNTS[channels];
}

export function postedNames({ at: cues = [] }: PlaybackFlags): string[] {
  return cues.flatMap((cue) => (startsEvent(cue) ? [cue.name] : []));
}

export function printRunTimeDiagnostic({ code, message, event }: AudioDiagnostic): void {
  const text = event ? `${event}: ${message}` : message;
  printDiagnostics([{ severity: "warning", code, message: text }]);
}

/** Reads a title, and compiles the events that are named or that the cues post. */
export async function preparePerformance(
  inputs: string[],
  names: string[] | "all",
  flags: PlaybackFlags,
): Promise<Performance> {
  const { title, diagnostics, inputPaths } = await readTitle(inputs, toReadOptions(flags));
  const { plugins, modules } = await loadPlugins(flags.plugin);
  const overrides = await applyOverrides(title, { impulses: flags.impulse, plugins });
  const [{ findNamed }, { stageTitle }, { defaultSeconds }] = await Promise.all([
    import("../render/script.ts"),
    import("../render/stage.ts"),
    import("../render/length.ts"),
  ]);
  const all = [...title.events.keys()].map((id) => ({
    id,
    name: title.descriptions.get(descriptionKey("event", id))?.name ?? `event_${id}`,
  }));
  const find = (name: string): NamedEvent => findNamed(all, name, "event")[0];
  const listed = names === "all" ? all : names.map(find);
  const events = new Set([...listed, ...postedNames(flags).map(find)].map(({ id }) => id));
  const onProgress = progress("Converting media");
  const channels = CHANNEL_COUNTS[flags.channels ?? "stereo"];
  const stage = await stageTitle(title, { events, channels, onProgress }, modules);
  const { program } = stage;
  const ofInput = stillLacking(diagnostics, title, program.missingMedia);
  const found = [...ofInput, ...overrides.diagnostics, ...program.diagnostics];
  printDiagnostics(summarised(applyLevels(found, { warnings: flags.warning }), program.losses));

  // Events are found again by ID, since export names depend on which events were compiled.
  const cues = (flags.at ?? []).map((cue) =>
    startsEvent(cue) ? { ...cue, name: `${find(cue.name).id}` } : cue,
  );
  return {
    stage,
    listed,
    inputPaths: [
      ...inputPaths,
      ...overrides.paths,
      ...Object.keys(modules).map((url) => fileURLToPath(url)),
    ],
    secondsFor: (script) =>
      flags.seconds ?? Math.min(defaultSeconds(stage.program, script), longestSeconds(flags)),
    scriptFor: (played) => [
      ...cues,
      ...played.map(({ id }): Cue => ({ seconds: 0, verb: "post", name: `${id}` })),
    ],
  };
}
