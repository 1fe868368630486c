import { batch, effect } from "@preact/signals";
import * as kernel from "../../../runtime-kernel/host/index.ts";
import type { TitleExports } from "../../render/link-title.ts";
import { detailsKey, type Catalogue, type EventEntry } from "../catalogue-types.ts";
import type { GroupEntry, Named, ParameterEntry } from "../catalogue-types.ts";
import * as state from "./state.ts";
import { shortfallOf } from "./support.ts";

const SNAPSHOT_MILLISECONDS = 50;
const LOG_LENGTH = 300;

type Exports = TitleExports & { Dialogues: TitleExports["Events"] };

let logged = 0;

/** One version of the title on one engine, with the page's controls applied to it. */
export class Player {
  readonly #catalogue: Catalogue;
  readonly #title: Exports;
  readonly #audio: kernel.WebAudio;
  readonly #emitter: kernel.Emitter;
  readonly #profiler: kernel.Profiler;
  readonly #cleanUps: (() => void)[];
  /** Posts whose media is still loading. A stop takes them out. */
  readonly #loading = new Set<{ entry: EventEntry }>();
  /** By name. The compiler left their sounds out, so the engine cannot say why they are silent. */
  readonly #lackingSounds: Map<string, EventEntry>;
  readonly #entries: (kernel.LogEntry & { key: number })[] = [];

  static async start(catalogue: Catalogue, context: AudioContext): Promise<Player> {
    const [title, audio] = await Promise.all([
      import(new URL(catalogue.code, document.baseURI).href),
      kernel.createAudio({
        context,
        mediaUrl: "media/",
        // The profiler's log has the engine's own.
        onDiagnostic({ code, message }) {
          if (code.endsWith("_LOAD")) state.errors.value = [`${code}: ${message}`];
        },
      }),
    ]);
    return new Player(catalogue, title, audio);
  }

  constructor(catalogue: Catalogue, title: Exports, audio: kernel.WebAudio) {
    this.#catalogue = catalogue;
    this.#title = title;
    this.#audio = audio;
    this.#lackingSounds = new Map(
      catalogue.events
        .filter(
          ({ support, reasons }) => support === "none" || reasons.includes("WARN_MISSING_MEDIA"),
        )
        .map((entry) => [entry.name, entry]),
    );
    this.#emitter = audio.emitter();
    this.#profiler = kernel.profile(audio, {
      nameOf: state.knownName,
      onLog: (entry) => this.#note(entry),
    });
    state.analyser.value = audio.node.connect(
      new AnalyserNode(audio.context, { fftSize: 4096, smoothingTimeConstant: 0.6 }),
    ) as AnalyserNode;

    // Events change these too, so they are sent when they are touched, and not by an effect.
    for (const entry of catalogue.parameters) {
      const value = state.parameters.peek()[entry.id];
      if (value !== undefined) this.setParameter(entry, value);
    }
    for (const group of catalogue.groups) {
      const value = state.groups.peek()[`${group.kind}:${group.id}`];
      if (value) this.setGroup(group, value);
    }
    this.#cleanUps = this.#followControls();
    void this.#poll();
  }

  async play(entry: EventEntry): Promise<void> {
    const event = this.#title[entry.namespace][entry.export];
    const key = detailsKey(entry);
    const count = (change: number): void =>
      state.put(state.playing, key, (state.playing.peek()[key] ?? 0) + change || undefined);
    const post = { entry };
    count(1);
    this.#loading.add(post);
    // A failure has been reported, and the rest of the event still plays.
    await this.#audio.load(event).catch(() => {});
    if (this.#loading.delete(post)) await this.#emitter.post(event).ended;
    count(-1);
  }

  /** Stops one event's posts, or everything. */
  stop(entry?: EventEntry): void {
    for (const post of this.#loading)
      if (!entry || post.entry === entry) this.#loading.delete(post);
    kernel.stop(this.#audio, { event: entry && this.#title[entry.namespace][entry.export] });
  }

  /** Buses read only the global value, and an event may have given the emitter its own. */
  setParameter(entry: ParameterEntry, value: number | undefined): void {
    const parameter = this.#title.Parameters[entry.export];
    kernel.resetParameter(this.#emitter, parameter);
    if (value === undefined) kernel.resetParameter(this.#audio, parameter);
    else this.#audio.setParameter(parameter, value);
  }

  setGroup(group: GroupEntry, id: number): void {
    const name = group.values.find((value) => value.id === id)?.export;
    if (group.kind === "state") {
      const values = this.#title.States[group.export];
      if (name) this.#audio.setState(values[name]);
      else kernel.resetState(this.#audio, values);
    } else {
      const values = this.#title.Switches[group.export];
      if (name) this.#emitter.setSwitch(values[name]);
      else kernel.resetSwitch(this.#emitter, values);
    }
  }

  trigger(entry: Named): void {
    kernel.postTrigger(this.#audio, this.#title.Triggers[entry.export]);
  }

  dispose(): Promise<void> {
    for (const cleanUp of this.#cleanUps) cleanUp();
    return this.#audio.dispose();
  }

  #followControls(): (() => void)[] {
    const emitter = this.#emitter;
    const buses = Object.values(this.#title.Buses);
    const among = (ids: number[]): kernel.Bus[] => buses.filter(({ id }) => ids.includes(id));
    const controls = [
      (): void => {
        const { right, ahead } = state.position.value;
        emitter.setPosition(right, 0, -ahead);
        kernel.setOrientation(
          emitter,
          Math.sin(state.heading.value),
          0,
          -Math.cos(state.heading.value),
        );
      },
      (): void => kernel.setObstruction(emitter, state.obstruction.value / 100),
      (): void => kernel.setOcclusion(emitter, state.occlusion.value / 100),
      (): void => {
        const levels = state.sends.value;
        kernel.setAuxSends(
          emitter,
          buses.map((bus) => ({ bus, level: (levels[bus.id] ?? 0) / 100 })),
        );
      },
      (): void => {
        const language = state.language.value ?? "";
        if (this.#catalogue.languages.includes(language)) kernel.setLanguage(this.#audio, language);
      },
      (): void =>
        this.#profiler.monitor({
          muted: among(state.muted.value),
          soloed: among(state.soloed.value),
        }),
    ];
    return controls.map((apply) => effect(apply));
  }

  #note(entry: kernel.LogEntry): void {
    const value = entry.type === "set" && entry.cause!.values![0];
    if (value) state.put(state.groups, `${value.kind}:${value.group}`, value.value);
    this.#entries.push({ ...entry, key: ++logged });
    const lacking = entry.type === "posted" && this.#lackingSounds.get(entry.event!);
    if (lacking) this.#note({ ...entry, type: "warning", message: shortfallOf(lacking) });
  }

  async #poll(): Promise<void> {
    for (;;) {
      const shown = this.#catalogue.parameters.filter(({ id }) =>
        state.details.peek()?.controls.includes(`parameter:${id}`),
      );
      const [snapshot, ...readings] = await Promise.all([
        this.#profiler.snapshot(),
        ...shown.map(async ({ id, export: name }) => [
          id,
          await kernel.getParameter(this.#emitter, this.#title.Parameters[name]),
        ]),
      ]);
      if (!snapshot) return;
      batch(() => {
        state.snapshot.value = snapshot;
        state.readings.value = Object.fromEntries(readings);
        if (!this.#entries.length) return;
        const newest = this.#entries.splice(0).reverse();
        state.log.value = [...newest, ...state.log.peek()].slice(0, LOG_LENGTH);
      });
      await new Promise((resolve) => setTimeout(resolve, SNAPSHOT_MILLISECONDS));
    }
  }
}
