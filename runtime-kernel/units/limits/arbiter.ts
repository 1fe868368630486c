import { lineage, type Engine, type Holder, type Voice } from "../../engine/index.ts";
import { Contender, type Behaviour } from "./contender.ts";
import { Counter, dropClosed, type Limit } from "./counter.ts";

/**
 * How often playing voices are looked at again: the shorter of Wwise's two control frames.
 * @inferred
 */
const REVIEW_FRAMES = 512;

/** More than any depth of buses, so that every node's limit is checked before any bus's. */
const NODES_FIRST = 1000;

/** Applies limits, priorities and virtual behaviours: to each voice as it starts, then to all. */
export class Arbiter {
  /** Of voices that are starting. */
  readonly behaviours = new WeakMap<Voice, Behaviour>();
  /** Set once a voice has a behaviour. It says whether a bus's level changed since it last did. */
  busesChanged?: (occasion: number) => boolean;
  readonly #engine: Engine;
  readonly #contenders: Contender[] = [];
  /** In the order that limits are checked: nodes, then buses, each deepest first, then the project. */
  readonly #checks: { key: string; depth: number; counter: Counter }[] = [];
  readonly #counters = new Map<string, Counter>();
  #started = 0;
  #occasion = 0;
  /** Something has changed that could change who wins. */
  #unsettled = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    // The last is the voice that brought the arbiter in, which has yet to be admitted.
    for (const voice of engine.voices.slice(0, -1)) this.#join(new Contender(voice));
    engine.observe({
      admitting: (voice) => this.#admit(voice),
      beforeBlock: () => {
        if (engine.now % REVIEW_FRAMES === 0) this.#review();
      },
    });
  }

  #counter(limit: Limit, holder?: Holder, voice?: Voice): Counter {
    const emitter = limit.global ? undefined : voice?.emitter;
    const key = `${holder?.kind}${limit.counterId ?? holder?.id}:${emitter?.id}`;
    let counter = this.#counters.get(key);
    if (!counter) {
      counter = new Counter(this.#engine, limit, holder, emitter);
      this.#counters.set(key, counter);
      const depth = lineage(holder).length + (holder?.kind === "node" ? NODES_FIRST : 0);
      const at = this.#checks.findIndex((check) => check.depth < depth);
      this.#checks.splice(at < 0 ? this.#checks.length : at, 0, { key, depth, counter });
    }
    // Regenerated code brings a new record for the same limit.
    counter.limit = limit;
    return counter;
  }

  /** Enters a voice under each limit that reaches it, and returns those in checking order. */
  #join(contender: Contender): Counter[] {
    const { voice } = contender;
    const counters: Counter[] = [];
    let ignoredKind: string | undefined;
    for (const holder of voice.holders) {
      for (const feature of holder.features ?? []) {
        const limit = feature as unknown as Limit;
        if (feature.kind === "voicePriority") contender.prioritySettings = feature as never;
        else if (feature.kind === "projectLimit") counters.push(this.#counter(limit));
        else if (feature.kind === "voiceLimit" && holder.kind !== ignoredKind) {
          counters.push(this.#counter(limit, holder, voice));
          if (limit.ignoresParent) ignoredKind = holder.kind;
        }
      }
    }
    for (const counter of counters) counter.members.push(contender);
    contender.order = ++this.#started;
    this.#contenders.push(contender);
    return counters;
  }

  #admit(voice: Voice): void {
    if (voice.ended) return;
    const contender = new Contender(voice);
    contender.behaviour = this.behaviours.get(voice);
    if (contender.behaviour) voice.outlet.stages.add("monitor", () => (contender.dormant = false));
    const counters = this.#join(contender);
    if (contender.behaviour || contender.prioritySettings?.priorityDistanceOffset) {
      voice.update();
      // Its first levels are those of its first sample.
      voice.stale = true;
    }
    contender.measure(++this.#occasion);

    const losers: Contender[] = [];
    for (const counter of counters) {
      if (counter.measure()) this.#unsettled = true;
      if (contender.counts) counter.rank(losers);
    }
    for (const loser of losers) {
      // Nothing makes room for a voice that then loses under a later limit.
      if (contender.lostTo && loser !== contender) loser.lostTo = undefined;
    }
    for (const loser of losers) if (loser !== contender) loser.apply();
    contender.apply();
    if (losers.length) this.#unsettled = true;
  }

  #review(): void {
    const contenders = this.#contenders;
    const occasion = ++this.#occasion;
    let unsettled = this.#unsettled;
    this.#unsettled = false;
    if (dropClosed(contenders)) {
      this.#dropEmptyCounters();
      unsettled = true;
    }
    const wakesAll = this.busesChanged?.(occasion);
    for (const contender of contenders) {
      if ((wakesAll || !contender.dormant) && contender.measure(occasion)) unsettled = true;
    }
    for (const { counter } of this.#checks) {
      if (counter.limit.modifiers && counter.measure()) unsettled = true;
    }
    if (unsettled) {
      for (const contender of contenders) contender.lostTo = undefined;
      for (const { counter } of this.#checks) counter.rank();
    }
    // A kill can start a container's next voice, which is admitted by itself.
    for (let at = 0, count = contenders.length; at < count; at++) {
      if (!contenders[at].dormant) contenders[at].apply();
    }
  }

  #dropEmptyCounters(): void {
    const checks = this.#checks;
    let kept = 0;
    for (const check of checks) {
      dropClosed(check.counter.members);
      if (check.counter.members.length) checks[kept++] = check;
      else this.#counters.delete(check.key);
    }
    checks.length = kept;
  }
}

export function createArbiter(engine: Engine): Arbiter {
  return new Arbiter(engine);
}

/** A limit or a priority only has to bring the arbiter in, which reads them from each voice. */
export function attach(_feature: object, voice: Voice): void {
  voice.engine.use(createArbiter);
}
