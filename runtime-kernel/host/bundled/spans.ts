import type { Place } from "./places.ts";

/** One request's part of a pack, and the files that wait for it. */
export interface Span<File extends Place> {
  readonly pack: string;
  start: number;
  end: number;
  waiting: File[];
}

/** To save requests, this much more than was asked for may be fetched. */
const SLACK = 0.25;

/** Joins files that lie side by side, and then those with the narrowest gaps between them. */
export function spansFor<File extends Place>(files: File[]): Span<File>[] {
  files.sort((a, b) => a.pack.localeCompare(b.pack) || a.start - b.start);
  const gaps = files.map(({ pack, whole, start }, index) => {
    const before = files[index - 1];
    return before?.pack !== pack ? Infinity : whole ? 0 : start - before.end;
  });
  let slack = SLACK * files.reduce((sum, { start, end }) => sum + end - start, 0);
  let widest = 0;
  for (const gap of [...gaps].sort((a, b) => a - b)) if ((slack -= gap) >= 0) widest = gap;

  const spans: Span<File>[] = [];
  for (const [index, file] of files.entries()) {
    if (gaps[index] > widest) spans.push({ ...file, waiting: [] });
    const span = spans.at(-1)!;
    span.end = Math.max(span.end, file.end);
    const isMost =
      span.waiting.push(file) > 1 && span.end - span.start > file.packBytes / (1 + SLACK);
    // Every browser and service worker can keep a whole file, and few keep a range.
    if (file.whole || isMost) [span.start, span.end] = [0, file.packBytes];
  }
  return spans;
}
