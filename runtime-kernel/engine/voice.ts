import type { EndReason } from "../link/protocol.ts";
import type { Properties } from "../link/records.ts";
import type { Absence } from "./absence.ts";
import type { Engine } from "./engine.ts";
import { HAS_FILTERS, HAS_LOOPS, HAS_MAKE_UP_GAIN, HAS_PITCH } from "./features.ts";
import type { SoundRecord, SourceRecord, VoiceSource } from "./interface.ts";
import { LEGAL_TRANSITIONS, type VoiceState } from "./lifecycle.ts";
import { CHECKS_ITSELF } from "./linking.ts";
import type { Listener } from "./listener.ts";
import type { VoiceTrack } from "./loops.ts";
import { BLOCK_FRAMES, clamp } from "./math.ts";
import { supplySampler } from "./media-waits.ts";
import { Outlet } from "./outlet.ts";
import { lineage, Playback, RELEASE_SECONDS } from "./playback.ts";
import { Ramp } from "./ramp.ts";
import { Sampler } from "./sampler.ts";
import { SourceChain, type SourceStage } from "./source-chain.ts";
import { SAMPLE_STAGES, Stages, type SOURCE_STAGES } from "./stages.ts";

/** Works in place on a slice of a voice, and returns how many channels it has left. */
export type SampleStage = (buffers: Float32Array[], channels: number, frames: number) => number;

/** Told after each slice, heard or not, where the sampler was before it and at which frame it ended. */
export type SliceWatcher = (from: number, frame: number) => void;

/** One sounding leaf. Its `holders` are the sound, the scopes above it and its buses. */
export class Voice extends Playback {
  declare readonly node: SoundRecord;
  /** Whose buses it plays through. A unit may change that, with `outlet.dry`, when it is created. */
  listener: Listener;
  /** Its levels depend on where its listener is. */
  followsListener = false;
  readonly outlet: Outlet;
  /** Where its samples come from, before any stage. */
  source!: VoiceSource;
  /** What reads its media; none for a source plug-in. */
  sampler?: Sampler;
  state: VoiceState = "created";
  /** Its pitch, as a ratio. Starting as no number, it stays boxed, and V8 passes it on for free. */
  speed: number = undefined!;
  /** The part of `outlet.volume` that the volume threshold and HDR do not see. */
  makeUpGain = 0;
  /** From 0 to 100. */
  priority = 50;
  /** What keeps it out of the mix for now. */
  absences?: readonly Absence[] = undefined;
  /** It is virtual as authored, so neither has a slot in a pool nor waits for one. */
  virtual = false;
  /** Set by 3D positioning: in game units, and as a share of the max distance. */
  declare distance?: number;
  declare distanceRatio?: number;
  /** What the engine's loops keep for it. */
  track?: VoiceTrack = undefined;
  #chain?: SourceChain;
  #sampleStages?: Stages<typeof SAMPLE_STAGES, SampleStage>;
  #watchers?: SliceWatcher[];
  /** The frame up to which it has been rendered. */
  #cursor = 0;

  constructor(engine: Engine, node: SoundRecord, parent: Playback) {
    super(engine, parent.emitter, node, parent);
    this.speed = 1;
    this.holders.push(...lineage(node.bus));
    this.listener = parent.emitter.listener ?? engine.listener;
    this.outlet = new Outlet(this, engine.mixer.bus(node.bus, this.listener));
  }

  /** Its source, or a stage after it, is not ready. */
  get waiting(): boolean {
    return !!(this.#chain ?? this.source).waiting;
  }

  /** It is paused or absent, so is not processed. */
  get isSilent(): boolean {
    return !!this.absences?.length || this.clock.isHalted;
  }

  addSourceStage(place: (typeof SOURCE_STAGES)[number], stage: SourceStage): void {
    (this.#chain ??= new SourceChain(this)).add(place, stage);
  }

  addSampleStage(place: (typeof SAMPLE_STAGES)[number], stage: SampleStage): void {
    (this.#sampleStages ??= new Stages(SAMPLE_STAGES)).add(place, stage);
  }

  /** Only for a voice that has a sampler. */
  watchSlices(watcher: SliceWatcher): void {
    (this.#watchers ??= []).push(watcher);
  }

  enter(state: VoiceState): void {
    if (CHECKS_ITSELF && !LEGAL_TRANSITIONS[this.state].includes(state)) {
      throw new Error(`A voice cannot go from ${this.state} to ${state}.`);
    }
    this.state = state;
    this.announce("entered");
  }

  /** A property's total over all that reaches this voice. */
  sum(property: string): number {
    let total = 0;
    for (const holder of this.holders) total += this.engine.value(holder, property, this);
    return total;
  }

  /** The number of passes of one play; 0 is endless. */
  drawLoops(): number {
    const { loops = 1 } = this.node;
    return loops === 0 ? 0 : Math.max(Math.round(this.engine.draw(loops)), 1);
  }

  open(source: SourceRecord, loops: number): VoiceSource {
    if ("unit" in source) return source.unit.open(source as never, this, loops);
    this.sampler = new Sampler(this.engine, source, loops);
    supplySampler(this, source);
    return this.sampler;
  }

  protected override begin(): void {
    const { engine } = this;
    const loops = HAS_LOOPS ? this.drawLoops() : 1;
    if (HAS_LOOPS) this.continuous ||= !loops;
    this.#cursor = engine.now;
    this.enter("scheduled");
    engine.voices.push(this);
    this.source = this.open(this.node.source, loops);

    for (const holder of this.holders) {
      for (const feature of holder.features ?? []) {
        if (!this.ended) feature.unit.attach?.(feature as never, this, holder);
      }
    }
    if (!this.ended) this.announce("attached");
    if (!this.ended) this.announce("admitting");
    if (!this.ended && !this.virtual) engine.admit(this);
  }

  /** Works out its levels and pitch, if anything has changed. */
  update(): void {
    const { engine, outlet } = this;
    if (!outlet.changed()) return;
    let volume = 0;
    let cents = 0;
    let makeUpGain = 0;
    let lowPass = 0;
    let highPass = 0;
    // As `sum`, in one pass. V8 finds that a record lacks a field far sooner by a name in the code.
    for (const holder of this.holders) {
      const own = holder as Properties;
      volume += engine.value(holder, "volume", this, own.volume ?? 0);
      if (HAS_PITCH) cents += engine.value(holder, "pitch", this, own.pitch ?? 0);
      if (HAS_MAKE_UP_GAIN)
        makeUpGain += engine.value(holder, "makeUpGain", this, own.makeUpGain ?? 0);
      if (HAS_FILTERS) {
        lowPass += engine.value(holder, "lowPass", this, own.lowPass ?? 0);
        highPass += engine.value(holder, "highPass", this, own.highPass ?? 0);
      }
    }
    if (HAS_PITCH) this.speed = 2 ** (clamp(cents, -2400, 2400) / 1200);
    this.makeUpGain = makeUpGain;
    outlet.volume = volume + makeUpGain;
    outlet.lowPass = lowPass;
    outlet.highPass = highPass;
    outlet.update(this.node, this.source.channels);
  }

  /** Renders up to `end`, which is within the current block. */
  render(end: number): void {
    const start = this.#cursor;
    this.#cursor = end;
    if (!this.track || !this.#playsOn(end - start)) this.#renderSlice(start, end - start);
  }

  /** Most blocks of most voices are like the last. A pause and an absence each bring a fade. */
  #playsOn(frames: number): boolean {
    if (this.isFaded || this.#chain || this.#sampleStages || this.#watchers) return false;
    return frames === BLOCK_FRAMES && this.outlet.isAsItWas && this.track!.playOn();
  }

  #renderSlice(start: number, frames: number): void {
    const { engine } = this;
    if (this.state === "scheduled" && this.waiting) return this.clock.wait(frames);
    engine.now = start;
    this.update();
    if (this.ended || frames < 1) return;

    const watchers = this.#watchers;
    const from = watchers ? this.sampler!.position : 0;
    const made = this.isSilent ? this.#skip(frames) : this.#sound(start, frames);
    if (watchers) for (const watcher of watchers) watcher(from, start + made);
    if (made < frames) {
      // Whatever follows it starts on the frame after its last.
      engine.now = start + made;
      this.end();
    }
  }

  #skip(frames: number): number {
    return this.clock.isHalted ? frames : this.absences![0].letPass(frames);
  }

  #sound(start: number, frames: number): number {
    const loops = this.engine.innerLoops;
    if (this.state === "scheduled") this.enter("active");
    if (loops.playVoice?.(this, start, frames, !this.#chain && !this.#sampleStages)) return frames;

    const buffers = loops.voiceScratch;
    const made = (this.#chain ?? this.source).read(buffers, frames, this.speed);
    let { channels } = this.source;
    if (this.isFaded) this.#applyFades(buffers, start, frames, made);
    if (this.#sampleStages) {
      for (const stage of this.#sampleStages.list) channels = stage(buffers, channels, made);
    }
    this.outlet.mix(buffers, channels, made, start % BLOCK_FRAMES);
    return made;
  }

  /** A slice ends wherever a fade does, so a straight line across it follows the fade closely. */
  #applyFades(buffers: Float32Array[], start: number, frames: number, made: number): void {
    const gain = this.gainAt(start);
    const step = (this.gainAt(start + frames) - gain) / frames;
    if (gain === 1 && step === 0) return;
    for (let channel = 0; channel < this.source.channels; channel++) {
      const samples = buffers[channel];
      for (let frame = 0; frame < made; frame++) samples[frame] *= gain + step * frame;
    }
  }

  /** Ends a voice that has not begun to sound, as a stop would. */
  abandon(reason: EndReason): void {
    if (this.closed) return;
    this.announce("stopping", reason);
    this.reason = reason;
    this.stopping = true;
    this.end();
  }

  /** A fade cannot begin in samples that are already mixed. */
  override fade(...fade: Parameters<Playback["fade"]>): void {
    const { engine } = this;
    const { now } = engine;
    engine.now = Math.max(now, this.#cursor);
    super.fade(...fade);
    engine.now = now;
  }

  override interrupt(): void {
    this.stopping = true;
    if (this.state === "active") this.enter("releasing");
    if (this.state !== "releasing" || this.clock.isHalted) this.end();
  }

  /** The engine's own fade, which nothing that is authored can shorten or bypass. */
  override release(): void {
    if (this.closed) return;
    this.closed = true;
    this.interrupt();
    if (this.ended || this.isSilent || !this.gainAt(this.engine.now)) return this.end();
    const release = new Ramp(1);
    const frames = this.engine.frames(Math.max(this.node.release ?? 0, RELEASE_SECONDS));
    this.addFade(release);
    this.fade(release, 0, frames, "linear", () => this.end());
  }

  /** Nothing needs to hold it open. */
  override run(work: () => void): void {
    this.engine.guard(work, this);
  }

  /** A voice has no children: it ends with its source. */
  override settle(): void {}

  override end(): void {
    this.engine.hasEndedVoices = true;
    if (!this.ended) this.enter(this.reason === "failed" ? "failed" : "finished");
    super.end();
  }
}
