import {
  at,
  setLimiter,
  type Audio,
  type AudioDiagnostic,
} from "../../runtime-kernel/host/index.ts";
import type { SpeakerLayout } from "../../runtime-kernel/link/speakers.ts";
import { createHeadlessAudio } from "../../runtime-kernel/node/index.ts";
import { emit, type OutputFiles } from "../emit/index.ts";
import { lower } from "../lower/index.ts";
import type { LowerOptions } from "../lower/options.ts";
import type { Program } from "../lower/program/program.ts";
import type { Title } from "../model/title.ts";
import type { Cue } from "./cues.ts";
import { linkTitle, type TitleExports } from "./link-title.ts";
import { stepFor } from "./script.ts";

/** A title compiled in memory, with its generated code loaded. */
export interface Stage {
  program: Program;
  files: OutputFiles;
  exports: TitleExports;
}

export async function stageTitle(
  title: Title,
  options: LowerOptions = {},
  modules?: Record<string, object>,
): Promise<Stage> {
  const program = await lower(title, options);
  const { files } = emit(program, program.diagnostics);
  return { program, files, exports: await linkTitle(files, modules) };
}

/** Performs cues on one new emitter, timed from `start` on the context's clock. */
export function performCues(
  { program, exports }: Stage,
  audio: Audio,
  cues: Cue[],
  start = 0,
): void {
  const steps = cues.map((cue) => stepFor(cue, program, exports));
  const emitter = audio.emitter();
  for (const [index, { seconds }] of cues.entries()) {
    if (seconds) at(audio, start + seconds, () => steps[index](audio, emitter));
    else steps[index](audio, emitter);
  }
}

export interface RenderOptions {
  seconds: number;
  seed: number;
  channels?: SpeakerLayout;
  onDiagnostic: (diagnostic: AudioDiagnostic) => void;
}

/** Renders cues on a fresh engine until all has ended, at 48 kHz, unlimited. */
export async function renderCues(
  stage: Stage,
  cues: Cue[],
  options: RenderOptions,
): Promise<Float32Array[]> {
  const { seconds, ...engineOptions } = options;
  const audio = createHeadlessAudio({
    ...engineOptions,
    media: (file) => stage.program.mediaFiles.get(file)!,
  });
  setLimiter(audio, false);
  performCues(stage, audio, cues);
  await audio.flush();
  const samples = await audio.finish(seconds);
  await audio.dispose();
  return samples;
}
