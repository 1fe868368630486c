import type { Engine } from "./engine.ts";
import type { SoundRecord, SourceRecord, VoiceSource } from "./interface.ts";
import { claimSlot, LEGAL_TRANSITIONS, type VoiceState } from "./lifecycle.ts";
import { BLOCK_FRAMES, clamp } from "./math.ts";
import { supplySampler } from "./media-waits.ts";
import { Outlet } from "./outlet.ts";
import { lineage, Playback, RELEASE_SECONDS } from "./playback.ts";
import { Ramp } from "./ramp.ts";
import { Sampler } from "./sampler.ts";

/** One sounding leaf. Its `holders` are the sound, the scopes above it and its buses. */
export class Voice extends Playback {
  declare readonly node: SoundRecord;
  readonly outlet: Outlet;
  /** What it pulls samples from. Effects wrap it. */
  source!: VoiceSource;
  /** What reads its media, under any effects; none for a source plug-in. */
  sampler?: Sampler;
  state: VoiceState = "created";
  /** Its pitch, as a ratio. Starting as no number, it stays boxed, and V8 passes it on for free. */
  speed: number = undefined!;
  /** The part of `outlet.volume` that the volume threshold and HDR do not see. */
  makeUpGain = 0;
  /** While set, it stands in for the DSP: it takes the frames and returns how many were left. */
  silently?: (frames: number) => number;
  /** It is virtual, so takes no slot in a pool. */
  virtual = false;
  /** Set by 3D positioning: in game units, and as a share of the max distance. */
  declare distance?: number;
  declare distanceRatio?: number;
  /** The frame up to which it has been rendered. */
  #cursor = 0;

  constructor(engine: Engine, node: SoundRecord, parent: Playback) {
    super(engine, parent.emitter, node, parent);
    this.speed = 1;
    this.holders.push(...lineage(node.bus));
    this.outlet = new Outlet(this, engine.bus(node.bus));
  }

  enter(state: VoiceState): void {
    if (!LEGAL_TRANSITIONS[this.state].includes(state)) {
      throw new Error(`A voice cannot go from ${this.state} to ${state}.`);
    }
    this.state = state;
  }

  /** A property's total over all that reaches this voice. */
  sum(property: string): number {
    let total = 0;
    for (const holder of this.holders) total += this.engine.value(holder, property, this);
    return total;
  }

  open(source: SourceRecord, loops: number): VoiceSource {
    if ("unit" in source) return source.unit.open(source as never, this, loops);
    this.sampler = new Sampler(this.engine, source, loops);
    supplySampler(this, source);
    return this.sampler;
  }

  override begin(): void {
    const { engine, node } = this;
    const loops = node.loops === 0 ? 0 : Math.max(Math.round(engine.draw(node.loops ?? 1)), 1);
    this.continuous ||= !loops;
    this.#cursor = engine.now;
    this.enter("scheduled");
    engine.voices.push(this);
    this.source = this.open(node.source, loops);

    for (const holder of this.holders) {
      for (const feature of holder.features ?? []) {
        if (!this.ended) feature.unit.attach?.(feature as never, this, holder);
      }
    }
    for (const admit of engine.voiceHooks) if (!this.ended) admit(this);
    if (!this.ended && !this.virtual) claimSlot(this);
  }

  /** Works out its levels and pitch, if anything has changed. */
  update(): void {
    const { outlet } = this;
    if (!outlet.changed()) return;
    this.speed = 2 ** (clamp(this.sum("pitch"), -2400, 2400) / 1200);
    this.makeUpGain = this.sum("makeUpGain");
    outlet.volume = this.sum("volume") + this.makeUpGain;
    outlet.lowPass = this.sum("lowPass");
    outlet.highPass = this.sum("highPass");
    outlet.update(this.node, this.source.channels);
  }

  /** Renders up to `end`, which is within the current block. */
  render(end: number): void {
    const { engine, source } = this;
    const start = this.#cursor;
    const frames = end - start;
    this.#cursor = end;
    if (this.state === "scheduled" && source.waiting) {
      this.lag += frames;
      return;
    }
    engine.now = start;
    this.update();
    if (this.ended || frames < 1) return;

    const made = this.silently ? this.silently(frames) : this.#sound(start, frames);
    if (made < frames) {
      // Whatever follows it starts on the frame after its last.
      engine.now = start + made;
      this.end();
    }
  }

  #sound(start: number, frames: number): number {
    const { source } = this;
    const buffers = this.engine.voiceScratch;
    if (this.state === "scheduled") this.enter("active");
    const made = source.read(buffers, frames, this.speed);

    // A slice ends wherever a fade does, so a straight line across it follows the fade closely.
    const gain = this.gainAt(start);
    const step = (this.gainAt(start + frames) - gain) / frames;
    if (gain !== 1 || step) {
      for (let channel = 0; channel < source.channels; channel++) {
        const samples = buffers[channel];
        for (let frame = 0; frame < made; frame++) samples[frame] *= gain + step * frame;
      }
    }
    this.outlet.mix(buffers, source.channels, made, start % BLOCK_FRAMES);
    return made;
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
    else if (this.state !== "releasing") this.end();
  }

  /** The engine's own fade, which nothing that is authored can shorten or bypass. */
  override release(): void {
    if (this.closed) return;
    this.closed = true;
    this.interrupt();
    if (this.ended || this.silently || !this.gainAt(this.engine.now)) return this.end();
    const release = new Ramp(1);
    const frames = this.engine.frames(Math.max(this.node.release ?? 0, RELEASE_SECONDS));
    this.fades.push(release);
    this.fade(release, 0, frames, "linear", () => this.end());
  }

  /** A voice has no children: it ends with its source. */
  override settle(): void {}

  override end(): void {
    if (!this.ended) this.enter(this.reason === "failed" ? "failed" : "finished");
    super.end();
  }
}
