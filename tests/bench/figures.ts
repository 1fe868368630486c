export interface Figure {
  name: string;
  unit: string;
  median: number;
  min: number;
  max: number;
  /** Whether the median reaches the floor and the goal, where it has them. */
  target?: { floor: number; goal: number; reached: "goal" | "floor" | "neither" };
}

export interface Settings {
  /** A scratch folder, in which `bankroll` resolves to the built package. */
  folder: string;
  rounds: number;
  wwiser?: string;
  /** A built checkout of release 0.1.0. */
  released?: string;
  /** A folder of effects as Wwise rendered them. */
  pairs?: string;
  /** Folders of banks, beside those of the corpus. */
  banks?: string[];
}

export function figure(name: string, unit: string, samples: number | number[]): Figure {
  const sorted = [samples].flat().sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
  return { name, unit, median, min: sorted[0], max: sorted.at(-1)! };
}

/** Each round has its own ratio, so that a change in the machine's load cancels. */
export function ratio(name: string, above: number[], below: number[]): Figure {
  const ratios = above.map((value, round) => value / below[round]);
  return figure(name, "times", ratios);
}

/** Better is whichever way the goal lies from the floor. */
export function against(floor: number, goal: number, measured: Figure): Figure {
  const reaches = (mark: number) => (measured.median - mark) * (goal - floor) >= 0;
  const reached = reaches(goal) ? "goal" : reaches(floor) ? "floor" : "neither";
  return { ...measured, target: { floor, goal, reached } };
}

/** Runs the sides in turn, round after round, and returns each one's results. */
export async function interleaved<Side extends string, Result>(
  rounds: number,
  sides: Record<Side, () => Result | Promise<Result>>,
) {
  const results = {} as Record<Side, Result[]>;
  for (let round = 0; round < rounds; round++) {
    for (const side in sides) (results[side] ??= []).push(await sides[side]());
  }
  return results;
}

const shown = (value: number) =>
  value.toLocaleString(
    "en",
    Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );

export function lineOf({ name, unit, median, min, max, target }: Figure): string {
  const spread = min < max ? ` (${shown(min)} to ${shown(max)})` : "";
  const verdict = target
    ? `; floor ${shown(target.floor)}, goal ${shown(target.goal)}: reaches ${target.reached}`
    : "";
  return `  ${name.padEnd(58)} ${shown(median).padStart(8)} ${unit}${spread}${verdict}`;
}
