import { Downloads, readBody, retryUrl } from "../loading/downloads.ts";
import { checksumOf, placeOf, type Place } from "./places.ts";
import { spansFor, type Span } from "./spans.ts";

interface Wanted extends Place {
  readonly failures: number;
  readonly resolve: (bytes: ArrayBuffer) => void;
  readonly reject: (error: unknown) => void;
}

interface Transfer extends Span<Wanted> {
  /** From `start` on, once the answer has begun. */
  bytes?: Uint8Array<ArrayBuffer>;
  received?: number;
}

const PARTIAL_CONTENT = 206;
/** It asks for the whole pack, in case the host spoils ranges, as by compressing them. */
const LAST_RETRY = 3;
/** Encoded bytes. They serve a stream's next chunks and next pass, and hosts that ignore ranges. */
const MOST_KEPT = 16_000_000;

/** Reads media from packs, with one request for files that are asked for together. */
export class PackedDownloads extends Downloads {
  readonly #wanted: Wanted[] = [];
  /** Under way or done, newest first. */
  #transfers: Transfer[] = [];

  override bytesOf(url: string, failures: number): Promise<ArrayBuffer> {
    const place = placeOf(url);
    if (!place) return super.bytesOf(url, failures);
    return new Promise((resolve, reject) => {
      if (this.#wanted.push({ ...place, failures, resolve, reject }) > 1) return;
      // Files that failed together come back from a timer each.
      (failures ? setTimeout : queueMicrotask)(() => this.#request(this.#wanted.splice(0)));
    });
  }

  #request(files: Wanted[]): void {
    for (const span of spansFor(files.filter((file) => !this.#join(file)))) {
      let kept = 0;
      this.#transfers = [span, ...this.#transfers].filter(
        ({ start, end }) => (kept += end - start) < MOST_KEPT,
      );
      this.#fetch(span).catch((error) => this.#drop(span, error));
    }
  }

  /** Takes a file from a transfer that holds it, if there is one. A retry trusts none. */
  #join(file: Wanted): boolean {
    const transfer = this.#transfers.find(
      ({ pack, start, end }) => pack === file.pack && start <= file.start && end >= file.end,
    );
    if (!transfer || file.failures) return false;
    transfer.waiting.push(file);
    this.#deliver(transfer);
    return true;
  }

  #fetch(transfer: Transfer): Promise<void> {
    const { start, end, waiting } = transfer;
    const [{ pack, packBytes }] = waiting;
    const failures = waiting.reduce((most, file) => Math.max(most, file.failures), 0);
    const isPart = end - start < packBytes;
    const url = retryUrl(pack, failures);
    return this.watch(failures, async (signal, onBytes) => {
      const whole = (): Promise<Response> => this.request(url, failures, { signal });
      const headers = { range: `bytes=${start}-${end - 1}` };
      // A range fails in a service worker that caches all it sees, and under some CORS rules.
      const response = await (isPart && failures !== LAST_RETRY
        ? this.request(url, failures, { signal, headers }).catch(whole)
        : whole());
      if (response.status !== PARTIAL_CONTENT && isPart) {
        // The host ignores ranges, so one answer serves all who wait for this pack.
        this.#forget(transfer);
        transfer.waiting = transfer.waiting.filter((file) => !this.#join(file));
        if (!transfer.waiting.length) return response.body?.cancel();
        this.#transfers.unshift(Object.assign(transfer, { start: 0, end: packBytes }));
      }
      const bytes = (transfer.bytes = new Uint8Array(transfer.end - transfer.start));
      let received = 0;
      await readBody(response, onBytes, (part) => {
        bytes.set(part.subarray(0, bytes.length - received), received);
        transfer.received = received = Math.min(received + part.length, bytes.length);
        this.#deliver(transfer);
      });
      if (received < bytes.length) throw new Error("cut short");
    });
  }

  /** Each file goes on as soon as its own bytes have come. */
  #deliver(transfer: Transfer): void {
    const { start, bytes, received = 0 } = transfer;
    transfer.waiting = transfer.waiting.filter((file) => {
      if (file.end > start + received) return true;
      const own = bytes!.slice(file.start - start, file.end - start);
      if (checksumOf(own) === file.checksum) return file.resolve(own.buffer);
      this.#forget(transfer);
      return file.reject(new Error("other bytes came in its place"));
    });
  }

  #drop(transfer: Transfer, error: unknown): void {
    this.#forget(transfer);
    for (const file of transfer.waiting.splice(0)) file.reject(error);
  }

  #forget(transfer: Transfer): void {
    this.#transfers = this.#transfers.filter((other) => other !== transfer);
  }
}
