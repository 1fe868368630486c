import timed from "#unit/timed";
import type { Audio } from "./handles.ts";

/**
 * Makes the calls inside `calls` take effect at `time`, in seconds on the context's clock, exact to
 * the frame. A time that has passed means now.
 */
export function at<Result>(audio: Audio, time: number, calls: () => Result): Result {
  const { session } = audio;
  const { prefix } = session;
  session.sendMoves();
  session.prefix = [timed, time];
  try {
    return calls();
  } finally {
    session.sendMoves();
    session.prefix = prefix;
  }
}
