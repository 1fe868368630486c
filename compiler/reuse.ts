import { digest } from "./cache/digest.ts";
import { conversionsIn, emissionsIn, type Shelf } from "./cache/entries.ts";
import { openStore } from "./cache/open.ts";
import type { Store } from "./cache/store.ts";
import type { Emission } from "./compile.ts";
import type { Recording, ConvertedMedia } from "./model/media.ts";
import type { Title } from "./model/title.ts";

/** Holds what the last compile used and what this one has, so that it cannot grow without end. */
export class Generations<Value> {
  #last = new Map<string, Value>();
  #current = new Map<string, Value>();

  get(key: string): Value | undefined {
    const value = this.#current.get(key) ?? this.#last.get(key);
    if (value !== undefined) this.#current.set(key, value);
    return value;
  }

  set(key: string, value: Value): Value {
    this.#current.set(key, value);
    return value;
  }

  get current(): Map<string, Value> {
    return this.#current;
  }

  /** Takes what another process used as the last generation. */
  inherit(values: Map<string, Value> = new Map()): void {
    this.#last = values;
  }

  age(): void {
    this.#last = this.#current;
    this.#current = new Map();
  }
}

/** The slow results that one compile of a title hands on to the next: with a store, in any process. */
export class Reuse {
  /** Formatted statements, by their unformatted text. */
  readonly statements = new Generations<string>();
  /** What was read from a project's work units and originals, by their place and time of change. */
  readonly originals = new Generations<unknown>();
  readonly #converted = new Generations<ConvertedMedia>();
  readonly #loudness = new Generations<{ value: number | null }>();
  readonly #store?: Store;
  #isFirst = true;
  #hasStatements = false;

  constructor(store?: Store) {
    this.#store = store;
  }

  /**
   * What `emit` gave for the same `causes`, which must be all that it depends on. `name` tells the
   * title's statements from another's. A watcher stores only its first result, to stay quick.
   */
  async emission(name: string, causes: unknown, emit: () => Promise<Emission>): Promise<Emission> {
    const store = this.#store;
    if (!store) return emit();
    const key = this.#isFirst && digest(causes);
    const found = key && emissionsIn(store).get(key);
    if (found) return found;

    if (!this.#hasStatements) this.statements.inherit(store.get(`statements ${name}`));
    this.#hasStatements = true;
    const emission = await emit();
    if (this.#isFirst) store.set(`statements ${name}`, this.statements.current);
    if (key) emissionsIn(store).set(key, emission);
    return emission;
  }

  /** Makes a title's audio remember its conversions and measurements by content. */
  applyTo(title: Title): void {
    for (const copies of title.media.values()) {
      for (const media of copies) media.audio = this.#remembering(media.audio, "media");
    }
    for (const plugin of title.plugins.values()) {
      plugin.response &&= this.#remembering(plugin.response, "response");
    }
  }

  /** Forgets what the compile that has just ended did not use. */
  age(): void {
    this.#isFirst = false;
    for (const cache of [this.statements, this.originals, this.#converted, this.#loudness])
      cache.age();
  }

  #remembering(audio: Recording, role: string): Recording {
    const store = this.#store;
    const converted = store ? conversionsIn(store) : this.#converted;
    const loudness: Shelf<{ value: number | null }> = store ?? this.#loudness;
    const keyOf = (work: unknown): string =>
      JSON.stringify([role, audio.fingerprint(), audio.shape, work]);
    const measure = async (): Promise<{ value: number | null }> => ({
      value: await audio.loudness(),
    });
    return {
      ...audio,
      convert: (options) => remembered(converted, keyOf(options), () => audio.convert(options)),
      loudness: async () => (await remembered(loudness, keyOf("loudness"), measure)).value,
    };
  }
}

async function remembered<Value>(
  shelf: Shelf<Value>,
  key: string,
  make: () => Promise<Value>,
): Promise<Value> {
  const found = shelf.get(key);
  if (found) return found;
  const made = await make();
  shelf.set(key, made);
  return made;
}

/** Through the cache of the working folder's project, if it can have one. */
export function reuseFromDisk(): Reuse | undefined {
  const store = openStore();
  return store && new Reuse(store);
}
