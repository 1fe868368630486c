import { fork, type ChildProcess } from "node:child_process";

/** Far above what a case needs, so that only a hang or a runaway allocation meets them. */
export const CAPS = { seconds: 120, cpuSeconds: 20, heapMegabytes: 512, residentMegabytes: 1200 };

export interface FuzzOptions {
  /** The first case. */
  seed: number;
  cases: number;
  /** A folder to damage, in place of the written titles. */
  banks?: string;
  /** Kinds of damage, from `mutants.ts`. All of them by default. */
  only?: string[];
  /** Also emits and plays what is accepted, which takes several times as long. */
  play: boolean;
}

function startChild(options: FuzzOptions) {
  return fork(new URL("fuzz-child.ts", import.meta.url), [JSON.stringify(options)], {
    execArgv: ["--import=tsx", `--max-old-space-size=${CAPS.heapMegabytes}`],
  });
}

function outcomeOf(child: ChildProcess, seed: number) {
  const timer = setTimeout(() => child.kill("SIGKILL"), CAPS.seconds * 1000);
  return new Promise<string>((resolve) => {
    child.once("message", resolve);
    child.once("exit", (code, signal) => resolve(`It hung or crashed: ${signal ?? code}.`));
    child.send(seed);
  }).finally(() => {
    clearTimeout(timer);
    child.removeAllListeners("message").removeAllListeners("exit");
  });
}

/** Compiles each seed's mutant, which must be accepted or else refused with a coded error. */
export async function fuzz(options: FuzzOptions, print?: (line: string) => void) {
  const result = { accepted: 0, refused: 0, faults: [] as string[] };
  let child: ChildProcess | undefined;
  for (let seed = options.seed; seed < options.seed + options.cases; seed++) {
    const outcome = await outcomeOf((child ??= startChild(options)), seed);
    if (outcome === "accepted" || outcome === "refused") result[outcome]++;
    else {
      result.faults.push(`Seed ${seed}: ${outcome}`);
      print?.(result.faults.at(-1)!);
      // Its peak of memory would count against every later case.
      if (outcome.startsWith("It ")) {
        child.kill();
        child = undefined;
      }
    }
    if (seed % 100 === 99) print?.(`Up to seed ${seed}: ${result.refused} refused.`);
  }
  child?.kill();
  return result;
}
