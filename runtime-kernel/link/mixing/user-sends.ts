import unit from "#unit/mixing/user-sends";
import type { Feature } from "../records.ts";
import type { UserSendsSettings } from "./sends.ts";

/** Sends each voice of a sound, or a bus, to the aux buses that were authored. */
export function userSends(settings: UserSendsSettings): Feature {
  return { kind: "userSends", unit, ...settings };
}
