import unit from "#unit/actions/release-envelope";
import type { Action } from "../records.ts";
import type { ReachSettings } from "./stop.ts";

export function releaseEnvelope(settings: ReachSettings): Action {
  return { unit, ...settings };
}
