import { afterEach, expect, test, vi } from "vitest";
import { progress } from "../../../compiler/cli/terminal.ts";

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function linesOver(steps, millisecondsEach) {
  vi.useFakeTimers();
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const report = progress("Working");
  for (let done = 1; done <= steps; done++) {
    vi.advanceTimersByTime(millisecondsEach);
    report(done, steps);
  }
  return write.mock.calls.map(([text]) => text);
}

test("short work prints nothing", () => {
  expect(linesOver(50, 10)).toEqual([]);
});

test("long work prints a few whole lines to a log", () => {
  expect(linesOver(80, 100)).toEqual(["Working 10/80\n", "Working 60/80\n", "Working 80/80\n"]);
});
