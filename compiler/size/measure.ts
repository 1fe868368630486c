import { emit } from "../emit/index.ts";
import { layOut } from "../emit/layout.ts";
import { KERNEL, ModuleFile } from "../emit/module-file.ts";
import type { Declaration } from "../lower/code/expression.ts";
import type { LoweredEvent, Program } from "../lower/program/program.ts";
import { reachOf } from "../lower/program/support.ts";
import { chainTo, constructorsOf } from "./chains.ts";
import { Fetches, type Fetched } from "./fetches.ts";
import { mediaFetcher } from "./media-fetcher.ts";
import { GameLinker, gzipped, minified, type LinkedGame } from "./link.ts";

export interface Size {
  /** Bytes of JavaScript, minified and gzipped. */
  code: number;
  /** Bytes of media. */
  media: number;
  /** How many media files. */
  files: number;
}

export interface TitleSize {
  /** The code of a game that starts an engine and imports no event. */
  core: number;
  /** A game that imports all of `events`. */
  total: Size;
  /** What that game fetches before it can post: its script, and the engine's file. */
  start: Fetched;
  /** What loading the measured events of each bank adds to `start`, at most. */
  banks: (Fetched & { name: string })[];
  /** A game that imports that event alone, and what the whole game fetches before it sounds. */
  events: (Size & { name: string; units: string[]; first: Fetched })[];
  /** The code that each adds to the core, and the media of the events that use it. */
  units: (Size & { name: string; chain: string[]; events: string[] })[];
}

/** They hardly differ between games, so a quick link leaves them out. */
const COMMON_PARTS = ["simd", "surround"] as const;

const filesOf = (events: LoweredEvent[]): Set<string> =>
  new Set([...new Set(events.flatMap(({ media }) => media))].flat());

/** `constants` are more of its script. */
function codeOf({ script, parts }: LinkedGame, constants = ""): number {
  return [...parts.values()].reduce((sum, bytes) => sum + bytes, gzipped(script + constants));
}

function mediaOf({ mediaFiles }: Program, events: LoweredEvent[]): Omit<Size, "code"> {
  const files = filesOf(events);
  const media = [...files].reduce((sum, file) => sum + mediaFiles.get(file)!.length, 0);
  return { media, files: files.size };
}

/** The constants as one module, without the imports that a bundler would resolve. */
function constantsText(declarations: Set<Declaration>): string {
  const homes = new Map(
    [...declarations].map((declaration, index) => [declaration, { path: "", name: `c${index}` }]),
  );
  const file = new ModuleFile("", { homes });
  const lines = [...declarations].map(
    (declaration) => `const ${file.nameOf(declaration)} = ${file.expression(declaration.value)};`,
  );
  return lines.reverse().join("");
}

const largestFirst = (a: Size & { name: string }, b: Size & { name: string }): number =>
  b.code - a.code || (a.name < b.name ? -1 : 1);

/**
 * The total is one real link. Linking each of thousands of events would take too long, so an event
 * is its own constants beside the kernel as linked for the constructors that they call.
 */
export async function measureTitle(
  program: Program,
  events: LoweredEvent[],
  pack: boolean,
  onProgress?: (done: number, total: number) => void,
): Promise<TitleSize> {
  const linker = new GameLinker(emit(program, []).files, pack);
  const kernels = new Map<string, LinkedGame>();
  const kernelWith = async (constructors: string[]): Promise<LinkedGame> => {
    const key = constructors.join();
    if (!kernels.has(key)) {
      const kernel = await linker.link(constructors, KERNEL, true);
      for (const part of COMMON_PARTS) kernel.parts.set(part, whole.parts.get(part) ?? 0);
      kernels.set(key, kernel);
    }
    return kernels.get(key)!;
  };
  const unitNames = [...new Set(events.flatMap(({ units }) => units))];
  let done = 0;
  const step = (): void => onProgress?.(++done, events.length + unitNames.length);

  const { eventNames } = layOut(program);
  const whole = await linker.link(
    events.map((event) => eventNames.get(event)!),
    "./events.js",
  );
  const fetches = new Fetches(program, whole, mediaFetcher(program, filesOf(events), pack));
  const core = codeOf(await kernelWith([]));
  const eventSizes = [];
  const kernelUnits = new Set<string>();
  for (const event of events) {
    const { declarations } = reachOf(event.declaration);
    const constructors = constructorsOf(declarations);
    for (const name of constructors) kernelUnits.add(name);
    const kernel = await kernelWith(constructors);
    const code = codeOf(kernel, await minified(constantsText(declarations)));
    const { name, units } = event;
    const first = fetches.add(event, kernel);
    eventSizes.push({ name, code, ...mediaOf(program, [event]), units, first });
    step();
  }

  const unitSizes = [];
  for (const name of unitNames) {
    const users = events.filter(({ units }) => units.includes(name));
    unitSizes.push({
      name,
      code: kernelUnits.has(name) ? codeOf(await kernelWith([name])) - core : 0,
      ...mediaOf(program, users),
      chain: chainTo(name, users[0]),
      events: users.map((event) => event.name).sort(),
    });
    step();
  }

  return {
    core,
    total: { code: codeOf(whole), ...mediaOf(program, events) },
    start: fetches.start,
    banks: fetches.ofBanks(),
    events: eventSizes.sort(largestFirst),
    units: unitSizes.sort(largestFirst),
  };
}
