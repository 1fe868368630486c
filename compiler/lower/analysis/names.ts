import type { Event } from "../../model/events.ts";
import type { Survey } from "./survey.ts";

/** Its Wwise name, or a stable one made from its ID. */
export function eventName(survey: Survey, { id }: Event): string {
  return survey.describe("event", id).name ?? `event_${id}`;
}
