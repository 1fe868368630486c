import type { Outlet, Tap } from "../../engine/index.ts";

/** Two taps in a row. Each works only on the slices for which it has said that it is busy. */
function joined(first: Tap, second: Tap): Tap {
  let isFirstBusy = false;
  let isSecondBusy = false;
  return {
    isBusy(offset): boolean {
      isFirstBusy = first.isBusy(offset);
      isSecondBusy = second.isBusy(offset);
      return isFirstBusy || isSecondBusy;
    },
    work(way, buffers, from, to): void {
      if (isFirstBusy) first.work(way, buffers, from, to);
      if (isSecondBusy) second.work(way, buffers, from, to);
    },
    gain: () => first.gain() * second.gain(),
  };
}

/** The title's taps come first, so that the game's analysers hear what they do. */
export function addTap(outlet: Outlet, tap: Tap, owner: "title" | "game"): void {
  const other = outlet.tap;
  if (!other) outlet.tap = tap;
  else outlet.tap = owner === "title" ? joined(tap, other) : joined(other, tap);
}
