import { Downloads, retryUrl } from "../loading/downloads.ts";
import { checksumOf, placeOf } from "./places.ts";

/** Reads the first sounds from packs, with a request each. `PackedDownloads` then takes over. */
export class RangedDownloads extends Downloads {
  override async bytesOf(url: string, failures: number): Promise<ArrayBuffer> {
    const place = placeOf(url);
    if (!place) return super.bytesOf(url, failures);
    const { pack, packBytes, start, end, checksum } = place;
    // A range fails in a service worker that caches all it sees, and under some CORS rules.
    const headers = failures % 2 ? undefined : { range: `bytes=${start}-${end - 1}` };
    const bytes = await super.bytesOf(retryUrl(pack, failures), failures, headers);
    const own = bytes.byteLength === packBytes ? bytes.slice(start, end) : bytes;
    if (own.byteLength === end - start && checksumOf(new Uint8Array(own)) === checksum) return own;
    throw new Error("other bytes came in its place");
  }
}
