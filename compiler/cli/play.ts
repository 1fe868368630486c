import { setTimeout } from "node:timers/promises";
import type { Command } from "commander";
import type { AudioDiagnostic } from "../../runtime-kernel/host/diagnostics.ts";
import { diagnostic, InputError, type ErrorCode } from "../model/diagnostics.ts";
import { startsEvent } from "../render/cues.ts";
import { splitInputs } from "./input-options.ts";
import {
  addPlaybackOptions,
  postedNames,
  preparePerformance,
  printRunTimeDiagnostic,
  type PlaybackFlags,
} from "./playback-options.ts";

/** Time for the cues, and the code that they need, to reach the audio thread. */
const LEAD_SECONDS = 0.25;
/** Time for what the device has buffered to be heard. */
const DRAIN_MILLISECONDS = 150;

interface PlayFlags extends PlaybackFlags {
  silent?: boolean;
}

async function play(
  first: string,
  rest: string[],
  flags: PlayFlags,
  command: Command,
): Promise<void> {
  const { inputs, events: names } = splitInputs([first, ...rest]);
  if (!names.length && !postedNames(flags).length) command.error("error: name an event to play");
  const { stage, listed, scriptFor, secondsFor } = await preparePerformance(inputs, names, flags);
  const [{ at }, { createSpeakerAudio, openSpeakers, untilIdle }, { performCues }] =
    await Promise.all([
      import("../../runtime-kernel/host/at.ts"),
      import("../../runtime-kernel/node/speakers.ts"),
      import("../render/stage.ts"),
    ]);
  const context = await openSpeakers(!!flags.silent).catch(({ code, message }: AudioDiagnostic) => {
    throw new InputError([diagnostic(code as ErrorCode, message)]);
  });

  try {
    const audio = await createSpeakerAudio(context, (file) => stage.program.mediaFiles.get(file)!, {
      seed: flags.seed,
      onDiagnostic: printRunTimeDiagnostic,
    });
    // Media that fails has been reported, and the rest still plays.
    await audio.load(...Object.values(stage.exports.Events)).catch(() => {});
    const script = scriptFor(listed);
    const seconds = secondsFor(script);
    const start = context.currentTime + LEAD_SECONDS;
    const lastPost = Math.max(...script.map((cue) => (startsEvent(cue) ? cue.seconds : 0)));
    at(audio, start, () => performCues(stage, audio, script, start));
    await untilIdle(audio, start + lastPost, start + seconds);

    const played = Math.min(Math.max(context.currentTime - start, 0), seconds);
    await setTimeout(DRAIN_MILLISECONDS);
    await audio.dispose();
    console.log(`Played ${played.toFixed(2)} s`);
  } finally {
    await context.close();
  }
}

export function addPlayCommand(program: Command): void {
  const command = program
    .command("play")
    .description("compile a title and play events through the speakers")
    .option("--silent", "play in real time without opening a sound device");
  addPlaybackOptions(command).action(play);
}
