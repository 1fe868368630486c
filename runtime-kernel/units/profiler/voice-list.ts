import { Voice, type Engine } from "../../engine/index.ts";
import type { EngineProfile, VoiceProfile } from "../../link/profiler/reports.ts";
import { gainParts, totalOf } from "./gain-parts.ts";
import type { Journal } from "./journal.ts";
import type { Monitor } from "./monitor.ts";
import { hasLevels, isVirtual } from "./voice-watch.ts";

const MOST_ENDED = 64;

function statusOf(voice: Voice): VoiceProfile["status"] {
  if (isVirtual(voice)) return "virtual";
  if (!hasLevels(voice)) return "starting";
  return voice.isSilent ? "silent" : voice.stopping ? "fading" : "real";
}

function withoutFades(profile: VoiceProfile): VoiceProfile {
  const parts = profile.parts.filter(({ source }) => source !== "fade");
  return { ...profile, parts, decibels: totalOf(parts) };
}

/** Describes the voices, and keeps those that come and go between two snapshots. */
export class VoiceList {
  readonly #engine: Engine;
  readonly #journal: Journal;
  readonly #monitor: Monitor;
  /** Each voice as it last was. It cannot be asked once it has ended. */
  readonly #latest = new WeakMap<Voice, VoiceProfile>();
  /** Those that first sounded in this block. */
  readonly #fresh: Voice[] = [];
  readonly #ended: Voice[] = [];
  #count = 0;

  constructor(journal: Journal, monitor: Monitor) {
    this.#engine = journal.engine;
    this.#journal = journal;
    this.#monitor = monitor;
    this.#engine.observe({
      begun: (voice) => {
        if (journal.enabled && voice instanceof Voice && voice.virtual) this.#describe(voice);
      },
      entered: (voice) => journal.enabled && this.#follow(voice),
      afterBlock: () => this.#noteMuted(),
    });
  }

  read(): Pick<EngineProfile, "voices" | "ended"> {
    return {
      voices: this.#engine.voices.flatMap((voice) => (voice.ended ? [] : this.#describe(voice))),
      ended: this.#ended.splice(0).map((voice) => withoutFades(this.#latest.get(voice)!)),
    };
  }

  #follow(voice: Voice): void {
    if (voice.state === "active") {
      this.#describe(voice);
      this.#fresh.push(voice);
    } else if (voice.state === "finished" && this.#latest.has(voice)) {
      if (this.#latest.get(voice)!.status === "starting") return;
      if (this.#ended.push(voice) > MOST_ENDED) this.#ended.shift();
    }
  }

  /** Only after the block do its buses have their sends, which may lead to a soloed one. */
  #noteMuted(): void {
    while (this.#fresh.length) {
      const voice = this.#fresh.shift()!;
      const cause = this.#monitor.silencerOf(voice);
      this.#latest.set(voice, { ...this.#latest.get(voice)!, muted: !!cause });
      if (cause) this.#journal.note("inaudible", voice, { cause });
    }
  }

  #describe(voice: Voice): VoiceProfile {
    const parts = hasLevels(voice) ? gainParts(voice) : [];
    const profile = {
      key: this.#latest.get(voice)?.key ?? ++this.#count,
      event: voice.event.record.name,
      node: voice.node.id,
      bus: voice.node.bus.id,
      status: statusOf(voice),
      muted: !!this.#monitor.silencerOf(voice),
      distance: voice.distance,
      decibels: totalOf(parts),
      parts,
    };
    this.#latest.set(voice, profile);
    return profile;
  }
}
