import type { AudioDiagnostic, Audio } from "../../../runtime-kernel/host/index.ts";
import { showFault, withdraw } from "./notices.tsx";

const TOPIC = "engine";

/** Shows what one engine could not load, until it has been loaded after all. */
export class LoadFaults {
  #lines: string[] = [];

  /** The profiler's log has the engine's other diagnostics. */
  add({ code, message }: AudioDiagnostic): void {
    if (!code.endsWith("_LOAD")) return;
    this.#lines = [...new Set([...this.#lines, `${code}: ${message}`])];
    showFault(TOPIC, ...this.#lines);
  }

  /** A file can come with another event, or by the engine's own retry, and neither is announced. */
  review({ session: { media } }: Audio): void {
    if (!this.#lines.length) return;
    const arrived = [...media.held.keys()].filter((each) => !media.pending.has(each));
    const left = this.#lines.filter((line) => !arrived.some(({ file }) => line.includes(file)));
    if (left.length < this.#lines.length) showFault(TOPIC, ...(this.#lines = left));
  }

  dispose(): void {
    withdraw(TOPIC);
  }
}
