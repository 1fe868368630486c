import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InvalidArgumentError, type Command } from "commander";
import { encodeFloatWav } from "../../runtime-kernel/node/wav.ts";
import { fileNames } from "../emit/distinct-names.ts";
import { inputError, type DiagnosticCode } from "../model/diagnostics.ts";
import { descriptionKey } from "../model/names.ts";
import { readTitle } from "../read/index.ts";
import { CUE_FORMS, parseCue, type Cue } from "../render/cues.ts";
import { supply } from "../supplied/index.ts";
import { loadPlugins } from "../supplied/load-plugins.ts";
import { addInputOptions, INPUT_HELP, toReadOptions, type InputFlags } from "./input-options.ts";
import { numberBetween } from "./numbers.ts";
import { addSupplyOptions, type SupplyFlags } from "./supply-options.ts";
import { printable, printDiagnostics, progress } from "./terminal.ts";

const SAMPLE_RATE = 48_000;
/** An hour of 32-bit stereo is 1.4 GB, and a WAV file cannot pass 4. */
const MAX_SECONDS = 3600;

interface RenderFlags extends InputFlags, SupplyFlags {
  out: string;
  each?: boolean;
  seconds: number;
  seed: number;
  at?: Cue[];
}

export function collectCue(text: string, earlier: Cue[] = []): Cue[] {
  const cue = parseCue(text);
  if (!cue) throw new InvalidArgumentError(`Give the seconds, then ${CUE_FORMS}.`);
  return [...earlier, cue];
}

async function writeWav(
  path: string,
  channels: Float32Array[],
  inputPaths: string[],
): Promise<void> {
  if (inputPaths.includes(resolve(path)))
    throw inputError("ERR_OUTPUT_NOT_OURS", path, "is one of the inputs.");
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, encodeFloatWav({ sampleRate: SAMPLE_RATE, channels }));
  } catch (error) {
    throw inputError("ERR_OUTPUT_WRITE", path, `cannot be written: ${(error as Error).message}`);
  }
}

async function render(
  input: string,
  names: string[],
  flags: RenderFlags,
  command: Command,
): Promise<void> {
  const { out, each, seconds, seed, at: cues = [] } = flags;
  const posted = cues.flatMap((cue) => (cue.verb === "post" ? [cue.name] : []));
  if (!each && !names.length && !posted.length)
    command.error("error: name an event to render, or give --each");

  const { title, diagnostics, inputPaths } = await readTitle([input], toReadOptions(flags));
  const { plugins, modules } = await loadPlugins(flags.plugin);
  const supplied = await supply(title, { impulses: flags.impulse, plugins });
  diagnostics.push(...supplied.diagnostics);
  inputPaths.push(...supplied.paths);
  const [{ findNamed }, { renderCues, stageTitle }] = await Promise.all([
    import("../render/script.ts"),
    import("../render/stage.ts"),
  ]);
  const all = [...title.events.keys()].map((id) => ({
    id,
    name: title.descriptions.get(descriptionKey("event", id))?.name ?? `event_${id}`,
  }));
  const find = (name: string): (typeof all)[number] => findNamed(all, name, "event")[0];
  const listed = each && !names.length ? all : names.map(find);
  const events = new Set([...listed, ...posted.map(find)].map(({ id }) => id));
  const stage = await stageTitle(
    title,
    { events, onProgress: progress("Converting media") },
    modules,
  );
  printDiagnostics([...diagnostics, ...stage.program.diagnostics]);

  const renderTo = async (path: string, played: typeof all): Promise<number> => {
    // Events are found again by ID, since export names depend on which events were compiled.
    const script = [
      ...cues.map((cue) => (cue.verb === "post" ? { ...cue, name: `${find(cue.name).id}` } : cue)),
      ...played.map(({ id }): Cue => ({ seconds: 0, verb: "post", name: `${id}` })),
    ];
    const channels = await renderCues(stage, script, {
      seconds,
      seed,
      onDiagnostic: ({ code, message, event }) =>
        printDiagnostics([
          {
            severity: "warning",
            code: code as DiagnosticCode,
            message: event ? `${event}: ${message}` : message,
          },
        ]),
    });
    await writeWav(path, channels, inputPaths);
    return channels[0].length / SAMPLE_RATE;
  };

  if (!each) {
    const rendered = await renderTo(out, listed);
    return console.log(`Rendered ${rendered.toFixed(2)} s to ${printable(out)}`);
  }
  const report = progress("Rendering");
  const files = [...fileNames([...new Set(listed)])];
  for (const [index, [event, name]] of files.entries()) {
    await renderTo(join(out, `${name}.wav`), [event]);
    report(index + 1, files.length);
  }
  console.log(`Rendered ${files.length} events to ${printable(out)}`);
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command("render")
    .description("compile a title and play events into a 48 kHz stereo WAV file")
    .argument("<input>", INPUT_HELP)
    .argument("[event...]", "events to post at time 0, by name or ID")
    .requiredOption("--out <path>", "the WAV file; with --each, a folder")
    .option("--each", "render every event, or each listed one, alone to <out>/<event name>.wav")
    .option("--seconds <n>", "stop here if it has not ended", numberBetween(0, MAX_SECONDS), 30)
    .option("--seed <n>", "the seed of every random choice", numberBetween(0, 2 ** 32 - 1, true), 0)
    .option("--at <cue>", `"SECONDS VERB ARG" (repeatable): ${CUE_FORMS}`, collectCue);
  addInputOptions(addSupplyOptions(command)).action(render);
}
