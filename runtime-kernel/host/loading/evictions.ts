import type { Media } from "../../link/records.ts";
import type { Session } from "../session.ts";

/** Forgets media that the engine lets go of, so that it can be loaded again. */
export function followEvictions(session: Session): void {
  session.handlers.evicted ??= (number: number) =>
    session.media.held.delete(session.linker.records[number] as Media);
}
