import { joinBytes } from "../../codecs/bytes.ts";
import { abortable } from "./retrying.ts";

/** One that reads a response itself, and only then answers, calls `onBytes` as they arrive. */
export type Fetch = (url: string, init: RequestInit, onBytes?: () => void) => Promise<Response>;

export interface NetworkOptions {
  /** Fetches media in place of the global `fetch`. It must pass on `init`. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** A request that brings no bytes for this long is made again: 5 by default. */
  stallSeconds?: number;
}

/** Silence is counted in ticks, so that a blocked game thread is not taken for a stalled server. */
const TICKS_TO_STALL = 5;
const LONGEST_TICK_MS = 0x7fff_ffff;

export async function readBody(
  response: Response,
  onBytes?: () => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const reader = response.body?.getReader();
  const parts: Uint8Array[] = [];
  for (;;) {
    onBytes?.();
    const part = (await reader?.read())?.value;
    if (!part) return joinBytes(parts);
    parts.push(part);
  }
}

/** A URL that no cache has seen. */
export function uncached(url: string): string {
  return `${url}?retry=${Math.random().toString(36).slice(2)}`;
}

/** Makes requests that cannot hang. */
export class Downloads {
  readonly #options: NetworkOptions;
  readonly #lifetime: AbortSignal;
  /** Oldest first. */
  readonly #underWay = new Set<{ silentTicks: number; controller: AbortController }>();

  constructor(options: NetworkOptions, lifetime: AbortSignal) {
    this.#options = options;
    this.#lifetime = lifetime;
    lifetime.addEventListener("abort", () => {
      for (const { controller } of this.#underWay) controller.abort();
    });
  }

  /** After failures it goes past the browser's cache, and waits up to four times as long. */
  bytesOf(url: string, failures: number): Promise<ArrayBuffer> {
    const get: Fetch = this.#options.fetch ?? fetch;
    return this.watch(failures, async (signal, onBytes) => {
      const response = await get(url, failures ? { signal, cache: "reload" } : { signal }, onBytes);
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return (await readBody(response, onBytes)).buffer;
    });
  }

  /** Gives up on work that has stopped calling `onBytes`, even if it ignores the signal. */
  async watch<Result>(
    failures: number,
    work: (signal: AbortSignal, onBytes: () => void) => Promise<Result>,
  ): Promise<Result> {
    if (this.#lifetime.aborted) throw new Error("the engine was disposed of");
    const seconds = (this.#options.stallSeconds ?? 5) * 2 ** Math.min(failures, 2);
    const controller = new AbortController();
    const request = { silentTicks: 0, controller };
    let stall: Error | undefined;
    const tick = (): void => {
      if (++request.silentTicks <= TICKS_TO_STALL) return;
      stall = new Error(`nothing came for ${seconds} s`);
      controller.abort();
    };
    // The browser or the server may have queued later requests behind this one.
    const onBytes = (): void => {
      let isBehind = false;
      for (const other of this.#underWay) {
        isBehind ||= other === request;
        if (isBehind) other.silentTicks = 0;
      }
    };
    const timer = setInterval(tick, Math.min((seconds * 1000) / TICKS_TO_STALL, LONGEST_TICK_MS));
    this.#underWay.add(request);
    try {
      return await abortable(work(controller.signal, onBytes), controller.signal);
    } catch (error) {
      throw stall ?? error ?? new Error("aborted");
    } finally {
      clearInterval(timer);
      this.#underWay.delete(request);
    }
  }
}
