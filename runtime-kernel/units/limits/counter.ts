import { isAudible } from "../../engine/index.ts";
import type { Emitter, Engine, Holder, Live, Subject } from "../../engine/index.ts";
import type { VoiceLimitSettings } from "../../link/limits/voice-limit.ts";
import type { Contender } from "./contender.ts";

export type Limit = Live<VoiceLimitSettings>;

/** The voices under one limit: all of them, or those of one emitter. */
export class Counter implements Subject {
  readonly engine: Engine;
  readonly emitter?: Emitter;
  /** The node or bus; none for the project. */
  readonly holder?: Holder;
  readonly members: Contender[] = [];
  limit: Limit;
  max = 0;
  stale = true;

  constructor(engine: Engine, limit: Limit, holder?: Holder, emitter?: Emitter) {
    this.engine = engine;
    this.limit = limit;
    this.holder = holder;
    this.emitter = emitter;
  }

  /** Reads the limit again, and returns whether it changed. */
  measure(): boolean {
    const { limit, max } = this;
    this.max = Math.floor(this.engine.value(limit, "instanceLimit", this, limit.instanceLimit));
    return this.max !== max;
  }

  /** Whether a voice that loses here goes virtual. Any other is killed. */
  spares({ fate }: Contender): boolean {
    return fate === "virtual" && (!this.holder || !!this.limit.usesVirtualBehaviour);
  }

  cause(): object {
    return { limit: this.max, holder: this.holder };
  }

  /** Marks the members that are over the limit, and adds them to `losers`. */
  rank(losers?: Contender[]): void {
    const { members, limit } = this;
    let places = this.max;
    if (places < 1 || members.length <= places) return;
    this.#sort();
    for (const member of members) {
      if (!this.#counts(member) || places-- > 0) continue;
      if (limit.usesVirtualBehaviour && member.fate === "continue") continue;
      member.lostTo = this;
      losers?.push(member);
    }
  }

  /** Under the project's maximum, the pools keep inaudible voices only while there is room. */
  #counts({ counts, voice }: Contender): boolean {
    return counts && (!!this.holder || (!this.engine.pools?.isWaiting(voice) && isAudible(voice)));
  }

  /** Best first. An insertion sort allocates nothing, and they are nearly in order already. */
  #sort(): void {
    const { members } = this;
    const newestFirst = this.holder && !this.limit.discardsNewest ? 1 : -1;
    for (let next = 1; next < members.length; next++) {
      const member = members[next];
      let at = next;
      for (; at > 0; at--) {
        const other = members[at - 1];
        const lead =
          member.voice.priority - other.voice.priority ||
          (member.order - other.order) * newestFirst;
        if (lead < 0) break;
        members[at] = other;
      }
      members[at] = member;
    }
  }
}

/** Drops, in place, the contenders whose voices are past saving. Returns whether there were any. */
export function dropClosed(contenders: Contender[]): boolean {
  const { length } = contenders;
  let kept = 0;
  for (const contender of contenders) if (!contender.voice.closed) contenders[kept++] = contender;
  if (kept < length) contenders.length = kept;
  return kept < length;
}
