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

  age(): void {
    this.#last = this.#current;
    this.#current = new Map();
  }
}

/** The slow results that one compile of a title hands on to the next. */
export class Reuse {
  /** Formatted statements, by their unformatted text. */
  readonly statements = new Generations<string>();
  /** What was read from a project's work units and originals, by their place and time of change. */
  readonly originals = new Generations<unknown>();
  readonly #converted = new Generations<ConvertedMedia>();
  readonly #loudness = new Generations<{ value: number | null }>();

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
    for (const cache of [this.statements, this.originals, this.#converted, this.#loudness])
      cache.age();
  }

  #remembering(audio: Recording, role: string): Recording {
    const [converted, loudness] = [this.#converted, this.#loudness];
    return {
      ...audio,
      async convert(options): Promise<ConvertedMedia> {
        const key = JSON.stringify([role, audio.fingerprint(), audio.shape, options]);
        return converted.get(key) ?? converted.set(key, await audio.convert(options));
      },
      async loudness(): Promise<number | null> {
        const key = audio.fingerprint();
        return (loudness.get(key) ?? loudness.set(key, { value: await audio.loudness() })).value;
      },
    };
  }
}
