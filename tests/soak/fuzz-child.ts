// Takes seeds from `fuzz.ts`, and answers with what the built package made of each one's mutant.
import { InputError } from "bankroll/compiler";
import { createHeadlessAudio } from "bankroll/node";
import { lowerInput } from "../../dist/compiler/compile.js";
import { stageTitle } from "../../dist/compiler/render/stage.js";
import { contentsOf } from "../support/folder-contents.ts";
import { CAPS, type FuzzOptions } from "./fuzz.ts";
import { mutant } from "./mutants.ts";

const { banks, only, play }: FuzzOptions = JSON.parse(process.argv[2]);
const original = banks ? filesIn(banks) : undefined;

function filesIn(folder: string) {
  const files = Object.entries(contentsOf(folder)).filter(([, text]) => text !== false);
  return Object.fromEntries(files.map(([path, text]) => [path, Buffer.from(`${text}`, "latin1")]));
}

const valuesOf = (groups): any[] => Object.values<any>(groups).flatMap(Object.values);

async function render({ program, exports }) {
  const { Events, Dialogues = {}, Parameters, States, Switches } = exports;
  const faults: string[] = [];
  const audio = createHeadlessAudio({
    media: (file) => program.mediaFiles.get(file),
    onDiagnostic: ({ code, message }) => code.startsWith("ERR_") && faults.push(message),
  });
  async function step(seconds: number) {
    const output = await audio.step(seconds);
    if (!output.every((side) => side.every(Number.isFinite))) faults.push("It is not finite.");
  }

  const emitters = Object.values<any>({ ...Events, ...Dialogues }).map((event) => {
    const emitter = audio.emitter();
    emitter.setPosition(3, 0, -4);
    return [emitter, event];
  });
  for (const [emitter, event] of emitters) {
    emitter.post(event);
    await step(0.01);
  }
  for (const state of valuesOf(States)) audio.setState(state);
  for (const value of valuesOf(Switches)) audio.setSwitch(value);
  for (const parameter of Object.values<any>(Parameters)) audio.setParameter(parameter, 0.75);
  for (const [emitter, event] of emitters) emitter.post(event);
  await step(0.5);
  if (faults.length) throw new Error([...new Set(faults)].join(" "));
}

/** What a message holds if a fault of the compiler's own has been passed off as the input's. */
const UNCLEAR =
  /undefined|\[object |Cannot read prop|is not (a function|iterable)|array length|call stack|outside the bounds|out of range\. It/;

function checkWording(diagnostics) {
  const unclear = diagnostics.find(
    ({ severity, file, message }) => UNCLEAR.test(message) || (severity === "error" && !file),
  );
  if (unclear) throw new Error(`${unclear.code} is unclear, or names no file: ${unclear.message}`);
}

async function outcomeOf(seed: number) {
  const input = Object.entries(mutant(seed, original, only)).map(([path, bytes]) => ({
    path,
    bytes,
  }));
  // Starting an Opus encoder takes longer than all the rest of a case.
  const codec = seed % 23 ? "lossless" : "opus";
  try {
    const outcome = await lowerInput(input, { codec }).catch((error) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    checkWording(outcome.diagnostics);
    if (outcome instanceof InputError) return "refused";
    if (play) await render(await stageTitle(outcome.title));
    return "accepted";
  } catch (error) {
    return `${(error as Error).stack}`;
  }
}

process.on("message", async (seed: number) => {
  const started = process.cpuUsage();
  const outcome = await outcomeOf(seed);
  const seconds = process.cpuUsage(started).user / 1e6;
  // The cap on the heap leaves out array buffers.
  const megabytes = process.resourceUsage().maxRSS / 1000;
  const within = seconds < CAPS.cpuSeconds && megabytes < CAPS.residentMegabytes;
  process.send!(within ? outcome : `It took ${seconds} s and ${megabytes} MB.`);
});
