import { check, FUNCTION, SECONDS } from "./checks.ts";
import { AUDIO } from "./handle-rules.ts";
import type { Audio } from "./handles.ts";
import { Timing } from "./timing.ts";

/**
 * Makes the calls inside `calls` take effect at `time`, in seconds on the context's clock, exact to
 * the frame. A time that has passed means now.
 */
export function at<Result>(audio: Audio, time: number, calls: () => Result): Result {
  check("at", "audio", audio, AUDIO);
  check("at", "time", time, SECONDS);
  check("at", "calls", calls, FUNCTION);
  const { session } = audio;
  const outerTime = session.time;
  session.closeBatches();
  session.timing ??= new Timing(session);
  session.time = time;
  try {
    return calls();
  } finally {
    session.closeBatches();
    session.time = outerTime;
  }
}
