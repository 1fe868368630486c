import { postExternal } from "bankroll";
import { createHeadlessAudio } from "bankroll/node";

const SECONDS = 0.4;
const MESSAGE = { sampleRate: 8000, channels: [new Float32Array(800).fill(0.1)] };
const SILENCE = -120;

function decibelsOf(samples: Float32Array) {
  const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
  return Math.max(Math.round(100 * Math.log10(power)) / 10, SILENCE);
}

/** Plays each event on a new engine, off to one side, and gives its left and right RMS in dB. */
export async function levelsOf({ Events, Dialogues, ExternalSources }, media: string | URL) {
  const levels: Record<string, number[]> = {};
  const diagnostics: string[] = [];
  for (const [name, event] of Object.entries<any>({ ...Events, ...Dialogues })) {
    const audio = createHeadlessAudio({
      media,
      onDiagnostic: ({ code }) => diagnostics.push(`${name}: ${code}`),
    });
    const emitter = audio.emitter();
    emitter.setPosition(3, 0, -4);
    await audio.load(event);
    if (name === "radio") postExternal(emitter, event, [[ExternalSources.message, MESSAGE]]);
    else emitter.post(event);
    levels[name] = (await audio.step(SECONDS)).map(decibelsOf);
    await audio.dispose();
  }
  return { levels, diagnostics };
}
