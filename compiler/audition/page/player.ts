import { batch, effect } from "@preact/signals";
import * as kernel from "../../../runtime-kernel/host/index.ts";
import type { TitleExports } from "../../render/link-title.ts";
import { detailsKey, type Catalogue, type EventEntry } from "../catalogue-types.ts";
import type { GroupEntry, Named, ParameterEntry } from "../catalogue-types.ts";
import { followEmitter } from "./follow-emitter.ts";
import { followRooms } from "./follow-rooms.ts";
import { LoadFaults } from "./load-faults.ts";
import { withdraw } from "./notices.tsx";
import * as scene from "./scene.ts";
import * as state from "./state.ts";
import { shortfallOf } from "./support.ts";
import { Syncs } from "./syncs.ts";

const SNAPSHOT_MILLISECONDS = 50;
const LOG_LENGTH = 300;

type Exports = TitleExports & { Dialogues: TitleExports["Events"] };

let logged = 0;

/** One version of the title on one engine, with the page's controls applied to it. */
export class Player {
  readonly #catalogue: Catalogue;
  readonly #title: Exports;
  readonly #audio: kernel.WebAudio;
  readonly #faults: LoadFaults;
  readonly #syncs: Syncs;
  readonly #emitters = new Map<scene.EmitterPlan, { emitter: kernel.Emitter; unfollow(): void }>();
  readonly #profiler: kernel.Profiler;
  readonly #cleanUps: (() => void)[];
  /** Posts whose media is still loading. A stop takes them out. */
  readonly #loading = new Set<{ entry: EventEntry }>();
  /** By name. The compiler left their sounds out, so the engine cannot say why they are silent. */
  readonly #lackingSounds: Map<string, EventEntry>;
  readonly #entries: (kernel.LogEntry & { key: number })[] = [];

  static async start(catalogue: Catalogue, context: AudioContext): Promise<Player> {
    const faults = new LoadFaults();
    const [title, audio] = await Promise.all([
      import(new URL(catalogue.code, document.baseURI).href),
      kernel.createAudio({ context, mediaUrl: "media/", onDiagnostic: (each) => faults.add(each) }),
    ]);
    return new Player(catalogue, title, audio, faults);
  }

  constructor(catalogue: Catalogue, title: Exports, audio: kernel.WebAudio, faults: LoadFaults) {
    this.#catalogue = catalogue;
    this.#title = title;
    this.#audio = audio;
    this.#faults = faults;
    this.#syncs = new Syncs(catalogue, title);
    this.#lackingSounds = new Map(
      catalogue.events.filter(({ loses }) => loses === "sound").map((entry) => [entry.name, entry]),
    );
    this.#profiler = kernel.profile(audio, {
      nameOf: state.knownName,
      onLog: (entry) => this.#note(entry),
    });
    state.analyser.value = audio.node.connect(
      new AnalyserNode(audio.context, { fftSize: 4096, smoothingTimeConstant: 0.6 }),
    ) as AnalyserNode;
    this.#syncs.restore(audio, state.parameters.peek(), "state", state.states.peek());
    this.#cleanUps = this.#followControls();
    void this.#poll();
  }

  /** A failure has been reported, and the rest of the event still plays. */
  load(entry: EventEntry): Promise<void> {
    return this.#audio.load(this.#eventOf(entry)).catch(() => {});
  }

  /** Posts on the chosen emitter. */
  async play(entry: EventEntry): Promise<void> {
    const { emitter } = this.#emitters.get(scene.emitter.peek())!;
    const post = { entry };
    this.#loading.add(post);
    await this.#count(entry, async () => {
      await this.load(entry);
      if (this.#loading.delete(post)) await emitter.post(this.#eventOf(entry)).ended;
    });
  }

  /** Its emitter or its event may have gone since the note began, and the note with it. */
  sendMidi(entry: EventEntry, plan: scene.EmitterPlan, message: kernel.MidiMessage): void {
    const [emitter, event] = [this.#emitters.get(plan)?.emitter, this.#eventOf(entry)];
    if (!emitter || !event) return;
    void this.#count(entry, () => kernel.postMidi(emitter, event, [message]).ended);
  }

  /** Stops one event's posts on every emitter, or everything. */
  stop(entry?: EventEntry): void {
    for (const post of this.#loading)
      if (!entry || post.entry === entry) this.#loading.delete(post);
    kernel.stop(this.#audio, { event: entry && this.#eventOf(entry) });
  }

  /** Sets one emitter's own value; or the global one, in place of any that an event gave an emitter. */
  setParameter(entry: ParameterEntry, value: number | undefined, plan?: scene.EmitterPlan): void {
    if (plan) return this.#syncs.setParameter(this.#emitters.get(plan)!.emitter, entry, value);
    this.#syncs.setParameter(this.#audio, entry, value);
    for (const { emitter } of this.#emitters.values()) {
      this.#syncs.setParameter(emitter, entry, undefined);
    }
  }

  setGroup(group: GroupEntry, id: number, plan: scene.EmitterPlan): void {
    const owner = group.kind === "state" ? this.#audio : this.#emitters.get(plan)!.emitter;
    this.#syncs.setGroup(owner, group, id);
  }

  trigger(entry: Named): void {
    kernel.postTrigger(this.#audio, this.#title.Triggers[entry.export]);
  }

  dispose(): Promise<void> {
    for (const cleanUp of this.#cleanUps) cleanUp();
    for (const { unfollow } of this.#emitters.values()) unfollow();
    this.#faults.dispose();
    return this.#audio.dispose();
  }

  #eventOf(entry: EventEntry): kernel.Event {
    return this.#title[entry.namespace][entry.export];
  }

  /** Shows an event as playing until `work` is done. */
  async #count(entry: EventEntry, work: () => Promise<unknown>): Promise<void> {
    const key = detailsKey(entry);
    const count = (change: number): void =>
      state.put(state.playing, key, (state.playing.peek()[key] ?? 0) + change || undefined);
    withdraw("reload");
    count(1);
    await work();
    count(-1);
  }

  #matchEmitters(plans: scene.EmitterPlan[]): void {
    for (const [plan, { emitter, unfollow }] of this.#emitters) {
      if (plans.includes(plan)) continue;
      unfollow();
      kernel.stop(emitter);
      emitter.dispose();
      this.#emitters.delete(plan);
    }
    for (const plan of plans) {
      if (this.#emitters.has(plan)) continue;
      const emitter = this.#audio.emitter();
      this.#syncs.restore(emitter, plan.parameters.peek(), "switch", plan.switches.peek());
      const unfollow = followEmitter(emitter, plan, Object.values(this.#title.Buses));
      this.#emitters.set(plan, { emitter, unfollow });
    }
  }

  #followControls(): (() => void)[] {
    const buses = Object.values(this.#title.Buses);
    const among = (ids: number[]): kernel.Bus[] => buses.filter(({ id }) => ids.includes(id));
    return [
      scene.emitters.subscribe((plans) => this.#matchEmitters(plans)),
      followRooms(this.#audio, buses),
      effect(() => {
        const language = state.language.value ?? "";
        if (this.#catalogue.languages.includes(language)) kernel.setLanguage(this.#audio, language);
      }),
      effect(() =>
        this.#profiler.monitor({
          muted: among(state.muted.value),
          soloed: among(state.soloed.value),
        }),
      ),
    ];
  }

  #note(entry: kernel.LogEntry): void {
    const value = entry.type === "set" && entry.cause!.values![0];
    if (value && value.kind === "state") state.put(state.states, value.group, value.value);
    this.#entries.push({ ...entry, key: ++logged });
    const lacking = entry.type === "posted" && this.#lackingSounds.get(entry.event!);
    if (lacking) this.#note({ ...entry, type: "warning", message: shortfallOf(lacking) });
  }

  async #poll(): Promise<void> {
    while (!this.#audio.session.disposed) {
      const plan = scene.emitter.peek();
      const [snapshot] = await Promise.all([
        this.#profiler.snapshot(),
        this.#syncs.readBack(this.#emitters.get(plan)!.emitter, plan),
      ]);
      if (!snapshot) return;
      batch(() => {
        state.snapshot.value = snapshot;
        this.#faults.review(this.#audio);
        if (!this.#entries.length) return;
        const newest = this.#entries.splice(0).reverse();
        state.log.value = [...newest, ...state.log.peek()].slice(0, LOG_LENGTH);
      });
      await new Promise((resolve) => setTimeout(resolve, SNAPSHOT_MILLISECONDS));
    }
  }
}
