type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** By pack: its files in order, each with its length. */
export type PackIndex = Record<string, Record<string, number>>;

export const PACK_INDEX = "packs.json";

type Place = readonly [pack: string, start: number, end: number];

const PARTIAL_CONTENT = 206;

function placesOf(index: PackIndex): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const [pack, files] of Object.entries(index)) {
    let start = 0;
    for (const [file, length] of Object.entries(files)) {
      places.set(file, [pack, start, (start += length)]);
    }
  }
  return places;
}

/** Answers requests for media from packs: by range, or from whole packs if ranges are ignored. */
export function packedFetch(get: Fetch = fetch): Fetch {
  const shared = new Map<string, Promise<unknown>>();
  /** Settles once the first answer has shown whether the server honours ranges. */
  let firstAnswer: Promise<unknown> = Promise.resolve();
  let ranged: boolean | undefined;

  /** A failure is forgotten, so that a later post tries again. */
  function once<Value>(url: string, load: () => Promise<Value>): Promise<Value> {
    if (!shared.has(url))
      shared
        .set(url, load())
        .get(url)!
        .catch(() => shared.delete(url));
    return shared.get(url) as Promise<Value>;
  }

  async function request(url: string, init: RequestInit): Promise<Response> {
    const response = await get(url, init);
    if (!response.ok) throw new Error(`HTTP ${response.status} for ${url}`);
    return response;
  }

  async function read(url: string, start: number, end: number, init: RequestInit): Promise<Blob> {
    const whole = async (response?: Response): Promise<Blob> =>
      (await once(url, async () => (response ?? (await request(url, init))).blob())).slice(
        start,
        end,
      );
    if (ranged === false) return whole();
    const range = `bytes=${start}-${end - 1}`;
    const response = await request(url, { ...init, headers: { range } });
    ranged = response.status === PARTIAL_CONTENT;
    return ranged ? response.blob() : whole(response);
  }

  return async (url, init) => {
    const file = url.slice(url.lastIndexOf("/") + 1);
    const folder = url.slice(0, -file.length);
    // The index keeps its name from build to build, so a cached copy is checked first.
    const places = await once(folder, async () =>
      placesOf(await (await request(folder + PACK_INDEX, { ...init, cache: "no-cache" })).json()),
    );
    if (!places.has(file)) return get(url, init);
    const [pack, start, end] = places.get(file)!;
    const readFile = (): Promise<Blob> => read(folder + pack, start, end, init);
    if (ranged !== undefined) return new Response(await readFile());
    const turn = firstAnswer.then(() => (ranged === undefined ? readFile() : undefined));
    firstAnswer = turn.catch(() => {});
    return new Response((await turn) ?? (await readFile()));
  };
}
