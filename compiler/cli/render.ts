import { join, resolve } from "node:path";
import type { Command } from "commander";
import { diagnostic } from "../model/diagnostics.ts";
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { realPath } from "../config/project.ts";
import { fileNames } from "../emit/distinct-names.ts";
import { channelsOption } from "./channels-option.ts";
import { splitInputs } from "./input-options.ts";
import {
  addPlaybackOptions,
  longestSeconds,
  postedNames,
  preparePerformance,
  printRunTimeDiagnostic,
  type NamedEvent,
  type PlaybackFlags,
} from "./playback-options.ts";
import { checkResultPaths, writeResult } from "./result-files.ts";
import { printable, printDiagnostics, progress } from "./terminal.ts";

const SAMPLE_RATE = 48_000;

interface RenderFlags extends PlaybackFlags {
  out: string;
  each?: boolean;
  plot?: string;
  force?: boolean;
}

function warnIfOver(path: string, channels: Float32Array[]): void {
  let peak = 0;
  for (const samples of channels)
    for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
  if (peak <= 1) return;
  const message = `${path}: the mix passes full scale by ${(20 * Math.log10(peak)).toFixed(2)} dB. The file holds it unlimited; a game, like play, limits it.`;
  printDiagnostics([diagnostic("WARN_OVER_FULL_SCALE", message, { file: path })]);
}

async function render(
  first: string,
  rest: string[],
  flags: RenderFlags,
  command: Command,
): Promise<void> {
  const { inputs, events: names } = splitInputs([first, ...rest]);
  const { out, each, seed } = flags;
  if (!each && !names.length && !postedNames(flags).length)
    command.error("error: name an event to render, or give --each");
  if (flags.plot && (each || realPath(resolve(flags.plot)) === realPath(resolve(out))))
    command.error(
      "error: --plot draws one render to a file of its own, so not with --each or to --out",
    );
  if ((flags.seconds ?? 0) > longestSeconds(flags))
    command.error(`error: --seconds is at most ${longestSeconds(flags)} in ${flags.channels}`);

  const wanted = each && !names.length ? "all" : names;
  const { stage, listed, inputPaths, scriptFor, secondsFor } = await preparePerformance(
    inputs,
    wanted,
    flags,
  );
  const { renderCues } = await import("../render/stage.ts");
  const renderTo = async (path: string, played: NamedEvent[]): Promise<number> => {
    const script = scriptFor(played);
    const options = {
      seconds: secondsFor(script),
      seed,
      channels: flags.channels,
      onDiagnostic: printRunTimeDiagnostic,
    };
    const channels = await renderCues(stage, script, options);
    const samples = { sampleRate: SAMPLE_RATE, channels };
    await writeResult(path, encodeFloatWav(samples));
    warnIfOver(path, channels);
    if (flags.plot) {
      const { plot } = await import("../plot/index.ts");
      const heard = new Set([...played.map(({ name }) => name), ...postedNames(flags)]);
      const { png, summary } = plot(samples, [...heard].join(", "));
      await writeResult(flags.plot, png);
      console.log(summary);
    }
    return channels[0].length / SAMPLE_RATE;
  };

  if (!each) {
    checkResultPaths(flags.plot ? [out, flags.plot] : [out], inputPaths, flags.force);
    const rendered = await renderTo(out, listed);
    return console.log(`Rendered ${rendered.toFixed(2)} s to ${printable(out)}`);
  }
  const report = progress("Rendering");
  const files = [...fileNames([...new Set(listed)])];
  const paths = files.map(([, name]) => join(out, `${name}.wav`));
  checkResultPaths(paths, inputPaths, flags.force);
  for (const [index, [event]] of files.entries()) {
    await renderTo(paths[index], [event]);
    report(index + 1, files.length);
  }
  console.log(`Rendered ${files.length} events to ${printable(out)}`);
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command("render")
    .description("compile a title and play events into a 48 kHz WAV file")
    .requiredOption("--out <path>", "the WAV file; with --each, a folder")
    .addOption(channelsOption("the speakers, in WAV's channel order"))
    .option("--plot <file>", "also draw it as a PNG, and print its peak and loudness")
    .option("--each", "render every event, or each listed one, alone to <out>/<event name>.wav")
    .option("--force", "replace files that Bankroll did not write, but never an input");
  addPlaybackOptions(command).action(render);
}
