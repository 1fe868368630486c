import type { Action, Event } from "../../model/events.ts";
import type { Id } from "../../model/values.ts";
import { nodeSpan } from "./nodes.ts";
import { rangeOfDraw } from "./ranges.ts";
import { delayed, ENDLESS, INSTANT, JOIN_SECONDS, longest, type Span } from "./span.ts";
import { cutByStops } from "./stops.ts";
import type { Lowering } from "../lowering.ts";

/** Banks store times as 32-bit floats, whose error should not add a millisecond. */
const FLOAT_ERROR_SECONDS = 1e-6;

function spansOf(lowering: Lowering): Map<Id, Span> {
  return lowering.memo("eventSpans", () => new Map());
}

/** From the post. Any event that it posts must have been entered in `spansOf`. */
export function actionSpan(lowering: Lowering, action: Action, { actions }: Event): Span {
  if (action.probability <= 0) return INSTANT;
  const delay = Math.max(rangeOfDraw(action.delay).max, 0);
  if (action.kind === "play") {
    return cutByStops(lowering, actions, action, delayed(nodeSpan(lowering, action.node), delay));
  }
  if (action.kind !== "postEvent") return delayed(INSTANT, delay);
  return delayed(spansOf(lowering).get(action.event) ?? INSTANT, delay && delay + JOIN_SECONDS);
}

/** Works depth first through Post Event, without recursion, since a chain has no limit. */
function eventSpan(lowering: Lowering, root: Event): Span {
  const spans = spansOf(lowering);
  const stack = [{ event: root, entered: false }];
  while (stack.length) {
    const { event, entered } = stack.pop()!;
    if (entered) {
      const parts = event.actions.map((action) => actionSpan(lowering, action, event));
      spans.set(event.id, longest(parts));
    } else if (!spans.has(event.id)) {
      // Whatever meets this before it is replaced lies on a cycle.
      spans.set(event.id, ENDLESS);
      stack.push({ event, entered: true });
      for (const action of event.actions) {
        const posts = action.kind === "postEvent" && action.probability > 0;
        const posted = posts && lowering.title.events.get(action.event);
        if (posted) stack.push({ event: posted, entered: false });
      }
    }
  }
  return spans.get(root.id)!;
}

/**
 * An upper bound on how long an event lasts, in seconds, rounded up to a millisecond; null when no
 * end can be proved. Pausing, seeking and waiting for media are not counted.
 */
export function durationOf(lowering: Lowering, event: Event): number | null {
  const { seconds } = eventSpan(lowering, event);
  if (!Number.isFinite(seconds)) return null;
  return Math.max(Math.ceil((seconds - FLOAT_ERROR_SECONDS) * 1000), 0) / 1000;
}

/**
 * Whether an event is authored to go on until something stops it. One whose length is merely
 * unknown, such as that of an external source, is not.
 */
export function playsUntilStopped(lowering: Lowering, event: Event): boolean {
  return eventSpan(lowering, event).endless;
}
