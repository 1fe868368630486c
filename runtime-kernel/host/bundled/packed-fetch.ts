import { readBody, type Fetch } from "../loading/downloads.ts";

/** By pack: its files in order, each with its length. */
export type PackIndex = Record<string, Record<string, number>>;

export const PACK_INDEX = "packs.json";

interface Place {
  readonly pack: string;
  readonly packBytes: number;
  readonly start: number;
  readonly end: number;
}

/** One request for a file that may be in a pack. */
interface Asking {
  readonly file: string;
  readonly get: (name: string, settings?: RequestInit) => Promise<Response>;
  readonly isRetry: boolean;
  readonly onBytes?: () => void;
}

const PARTIAL_CONTENT = 206;

function placesOf(index: PackIndex): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const [pack, files] of Object.entries(index)) {
    const packBytes = Object.values(files).reduce((sum, length) => sum + length, 0);
    let start = 0;
    for (const [file, length] of Object.entries(files)) {
      places.set(file, { pack, packBytes, start, end: (start += length) });
    }
  }
  return places;
}

/** Answers requests for media from packs: by range, or from whole packs if ranges are ignored. */
export function packedFetch(fetchFile: Fetch = fetch): Fetch {
  const shared = new Map<string, { value: Promise<unknown>; users: Set<string> }>();
  /** Settles once the first answer has shown whether the server honours ranges. */
  let firstAnswer: Promise<unknown> = Promise.resolve();
  let ranged: boolean | undefined;

  /** A failure is forgotten, and so is whatever a file is being retried because of. */
  function once<Value>(key: string, asking: Asking, load: () => Promise<Value>): Promise<Value> {
    let entry = shared.get(key);
    if (!entry || (asking.isRetry && entry.users.has(asking.file))) {
      const fresh = (entry = { value: load(), users: new Set() });
      fresh.value.catch(() => shared.get(key) === fresh && shared.delete(key));
      shared.set(key, fresh);
    }
    entry.users.add(asking.file);
    return entry.value as Promise<Value>;
  }

  async function read({ pack, packBytes, start, end }: Place, asking: Asking): Promise<Response> {
    let answer: Response | undefined;
    if (ranged !== false) {
      answer = await asking.get(pack, { headers: { range: `bytes=${start}-${end - 1}` } });
      ranged = answer.status === PARTIAL_CONTENT;
      if (ranged) return answer;
    }
    const whole = await once(pack, asking, async () => {
      const bytes = await readBody(answer ?? (await asking.get(pack)), asking.onBytes);
      if (bytes.length === packBytes) return new Blob([bytes]);
      // An error page says nothing of whether the server honours ranges.
      ranged = undefined;
      throw new Error(`${pack} has ${bytes.length} bytes, not ${packBytes}`);
    });
    return new Response(whole.slice(start, end));
  }

  return async (url, init, onBytes) => {
    const [, folder, file, query] = /^(.*\/|)([^?]*)(.*)$/.exec(url)!;
    const get: Asking["get"] = async (name, settings) => {
      const response = await fetchFile(folder + name + query, { ...settings, ...init });
      if (!response.ok) throw new Error(`HTTP ${response.status} for ${folder}${name}`);
      return response;
    };
    const asking = { file, get, isRetry: init.cache === "reload", onBytes };
    // The index keeps its name from build to build, so a cached copy is checked first.
    const places = await once(folder, asking, async () => {
      const bytes = await readBody(await get(PACK_INDEX, { cache: "no-cache" }), onBytes);
      return placesOf(JSON.parse(new TextDecoder().decode(bytes)));
    });
    const place = places.get(file);
    if (!place) return fetchFile(url, init);
    // A retry does not queue, or one stalled file would use up the attempts of all.
    if (ranged !== undefined || asking.isRetry) return read(place, asking);
    const turn = firstAnswer.then(() => (ranged === undefined ? read(place, asking) : undefined));
    firstAnswer = turn.catch(() => {});
    return (await turn) ?? read(place, asking);
  };
}
