import { MEASURED_REFLECTIONS } from "./measured-reflections.ts";
import { generator } from "./room-lengths.ts";

/** A time in milliseconds at room size 0, and a gain. */
type Reflection = [number, number];

/**
 * The times of the first and last reflection, for patterns from `from` on. Wwise's presets use runs
 * of patterns for each kind of place. The spans of churches, plates and the last two are measured.
 * @inferred
 */
const PLACES = [
  { from: 0, first: 30, last: 130 }, // large spaces
  { from: 5, first: 45, last: 145 }, // hangars and churches
  { from: 10, first: 20, last: 100 }, // halls
  { from: 17, first: 4, last: 30 }, // plates
  { from: 22, first: 8, last: 55 }, // rooms
  { from: 25, first: 3, last: 25 }, // cupboards and booths
  { from: 29, first: 28, last: 125 }, // yards and tanks
];
/** Each side's energy, for unit input. @inferred */
const SIDE_ENERGY = 0.5;
/** In Wwise's patterns, each arrival is a cluster of echoes with these gains. */
const CLUSTER = [1, 1.11, -0.62];
const CLUSTER_MILLISECONDS = 1.5;
/** @inferred */
const ARRIVALS = 12;
/** The first arrival's gain over that of the others. @inferred */
const FIRST_GAIN = 2;

/** The reflections of the left and right sides. */
export function reflectionPattern(pattern: number): Reflection[][] {
  const measured = MEASURED_REFLECTIONS[pattern]?.map((pairs) =>
    Array.from({ length: pairs.length / 2 }, (_, tap): Reflection => [
      pairs[2 * tap] / 48,
      pairs[2 * tap + 1] / 1000,
    ]),
  );
  if (measured) return measured;
  const { first, last } = PLACES.filter(({ from }) => from <= pattern).pop()!;
  const random = generator(pattern);
  return [0, 1].map(() => inventSide(first, last, random));
}

function inventSide(first: number, last: number, random: () => number): Reflection[] {
  const span = last - first - CLUSTER_MILLISECONDS * (CLUSTER.length - 1);
  const reflections = Array.from({ length: ARRIVALS }, (_, arrival) => {
    // As in a room, later arrivals come closer together. Walls turn a few upside down.
    const share = ((arrival + random() * (arrival ? 0.9 : 0.2)) / ARRIVALS) ** 0.8;
    const gain = arrival ? (random() < 0.3 ? -1 : 1) : FIRST_GAIN;
    return CLUSTER.map((echo, index): Reflection => [
      first + span * share + CLUSTER_MILLISECONDS * index,
      gain * echo,
    ]);
  }).flat();
  const scale = Math.sqrt(SIDE_ENERGY) / Math.hypot(...reflections.map(([, gain]) => gain));
  return reflections.map(([milliseconds, gain]) => [milliseconds, gain * scale]);
}
