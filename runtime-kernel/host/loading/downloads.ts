import { joinBytes } from "../../codecs/bytes.ts";
import { abortable } from "./retrying.ts";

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
  onBytes: () => void,
  take: (part: Uint8Array) => void,
): Promise<void> {
  const reader = response.body?.getReader();
  for (;;) {
    onBytes();
    const part = (await reader?.read())?.value;
    if (!part) return;
    take(part);
  }
}

/** A URL that no cache has seen. */
export function uncached(url: string): string {
  return `${url}?retry=${Math.random().toString(36).slice(2)}`;
}

/** Retries take turns: one mends the browser's cache, the next passes a CDN's or a service worker's. */
export function retryUrl(url: string, failures: number): string {
  return failures && failures % 2 === 0 ? uncached(url) : url;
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
  bytesOf(url: string, failures: number, headers?: HeadersInit): Promise<ArrayBuffer> {
    return this.watch(failures, async (signal, onBytes) => {
      const parts: Uint8Array[] = [];
      const response = await this.request(url, failures, { signal, headers });
      await readBody(response, onBytes, (part) => parts.push(part));
      return joinBytes(parts).buffer;
    });
  }

  protected async request(url: string, failures: number, init: RequestInit): Promise<Response> {
    const get = this.#options.fetch ?? fetch;
    const response = await get(url, failures ? { ...init, cache: "reload" } : init);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response;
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
