import type { Action, Event } from "../../model/events.ts";
import type { Id } from "../../model/values.ts";
import type { Survey } from "../analysis/survey.ts";
import { nodeSpan } from "./nodes.ts";
import { rangeOfDraw } from "./ranges.ts";
import { delayed, ENDLESS, INSTANT, JOIN_SECONDS, longest, type Span } from "./span.ts";
import { cutByStops } from "./stops.ts";

/** Banks store times as 32-bit floats, whose error should not add a millisecond. */
const FLOAT_ERROR_SECONDS = 1e-6;

function spansOf(survey: Survey): Map<Id, Span> {
  return survey.memo("eventSpans", () => new Map());
}

/** From when a node is played. */
export function playedSpan(survey: Survey, node: Id): Span {
  return nodeSpan(survey, node, (event) => durationOf(survey, event));
}

/** From the post. Any event that it posts must have been entered in `spansOf`. */
export function actionSpan(survey: Survey, action: Action, { actions }: Event): Span {
  if (action.probability <= 0) return INSTANT;
  const delay = Math.max(rangeOfDraw(action.delay).max, 0);
  if (action.kind === "play") {
    return cutByStops(survey, actions, action, delayed(playedSpan(survey, action.node), delay));
  }
  if (action.kind !== "postEvent") return delayed(INSTANT, delay);
  return delayed(spansOf(survey).get(action.event) ?? INSTANT, delay && delay + JOIN_SECONDS);
}

/** Works depth first through Post Event, without recursion, since a chain has no limit. */
function eventSpan(survey: Survey, root: Event): Span {
  const spans = spansOf(survey);
  const stack = [{ event: root, entered: false }];
  while (stack.length) {
    const { event, entered } = stack.pop()!;
    if (entered) {
      const parts = event.actions.map((action) => actionSpan(survey, action, event));
      spans.set(event.id, longest(parts));
    } else if (!spans.has(event.id)) {
      // Whatever meets this before it is replaced lies on a cycle.
      spans.set(event.id, ENDLESS);
      stack.push({ event, entered: true });
      for (const action of event.actions) {
        const posts = action.kind === "postEvent" && action.probability > 0;
        const posted = posts && survey.title.events.get(action.event);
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
export function durationOf(survey: Survey, event: Event): number | null {
  const { seconds } = eventSpan(survey, event);
  if (!Number.isFinite(seconds)) return null;
  return Math.max(Math.ceil((seconds - FLOAT_ERROR_SECONDS) * 1000), 0) / 1000;
}

/**
 * Whether an event is authored to go on until something stops it. One whose length is merely
 * unknown, such as that of an external source, is not.
 */
export function playsUntilStopped(survey: Survey, event: Event): boolean {
  return eventSpan(survey, event).endless;
}
