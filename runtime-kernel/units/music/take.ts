import { RELEASE_SECONDS } from "../../engine/index.ts";
import type { Playback, SoundRecord, SourceRecord, Voice } from "../../engine/index.ts";
import { prepare } from "../sources/readiness.ts";
import { Part } from "./part.ts";
import { unitOf, type ClipRecord, type TrackRecord } from "./records.ts";
import type { Stamp } from "./stamp.ts";

/** Seconds into its source that a clip is at a time. */
function sourceSeconds(stamp: Stamp, { start, offset = 0 }: ClipRecord, time: number): number {
  return offset + (time - stamp.timeOf(start)) / stamp.conductor.frames(1);
}

function rateOf(source: SourceRecord): number {
  const { sampleRate, variants } = source as { sampleRate?: number; variants?: [[0, never]] };
  return variants ? rateOf(variants[0][1]) : (sampleRate ?? 0);
}

/** Asks for the media of the clips that sound between two times, and says whether it has come. */
export function prepareClips(
  stamp: Stamp,
  clips: readonly ClipRecord[],
  from: number,
  to: number,
): boolean {
  let ready = true;
  for (const clip of clips) {
    const { source, start, end, period = Infinity } = clip;
    if (!source || stamp.timeOf(start) >= to || stamp.timeOf(end) <= from) continue;
    const seconds = sourceSeconds(stamp, clip, Math.max(from, stamp.timeOf(start))) % period;
    if (!prepare(stamp.conductor.engine, source, Math.floor(seconds * rateOf(source))))
      ready = false;
  }
  return ready;
}

interface Sounding {
  readonly clip: ClipRecord;
  readonly voice: Voice;
  /** It is paused while its segment plays on. */
  behind: boolean;
  cut(): void;
  automate?(): void;
}

const ignore = (): void => {};

/** Plays the clips of some of a track's sub-tracks. */
export class Take extends Part {
  declare readonly node: TrackRecord;
  readonly #stamp: Stamp;
  /** Earliest first. */
  readonly #waiting: ClipRecord[];
  readonly #sounding = new Set<Sounding>();

  constructor(
    track: TrackRecord,
    stamp: Stamp,
    parent: Part,
    plays: (subTrack: number) => boolean,
  ) {
    super(track, stamp.conductor, parent);
    this.#stamp = stamp;
    this.#waiting = track.clips.filter(({ subTrack = 0 }) => plays(subTrack));
  }

  override ready(): boolean {
    const { from, sync } = this.entry;
    return prepareClips(this.#stamp, this.#waiting, from, Math.max(from, sync) + 1);
  }

  override control(playback: Playback): void {
    playback.setPlayer({ seek: ignore });
  }

  override advance(): void {
    const { conductor } = this;
    const stamp = this.#stamp;
    const waiting = this.#waiting;
    const from = Math.max(this.entry.from, stamp.entry.from);
    while (waiting.length && conductor.due(Math.max(stamp.timeOf(waiting[0].start), from))) {
      const clip = waiting.shift()!;
      if (clip.action) {
        if (stamp.timeOf(clip.start) >= from - 1) conductor.playback.event.act(clip.action);
        // The event may have stopped this very music.
        if (conductor.playback.closed || this.done) return;
      } else if (conductor.due(stamp.timeOf(clip.end))) continue;
      else if (clip.source!.kind !== "midiClip") this.#start(clip);
      else this.parts.push(unitOf(clip.source as object).createClip(clip, stamp, this, from));
    }
    for (const midiClip of this.parts) midiClip.update();
    for (const sounding of this.#sounding) {
      const { clip, voice } = sounding;
      if (conductor.due(stamp.timeOf(clip.end))) {
        sounding.cut();
        this.#sounding.delete(sounding);
        continue;
      }
      // A layer that is resumed joins the others where they now are.
      if (sounding.behind && !voice.clock.isHalted && !voice.ended) this.#position(voice, clip);
      sounding.behind = !!voice.clock.isHalted;
      sounding.automate?.();
    }
  }

  override finish(): void {
    for (const clip of this.#sounding) clip.cut();
    this.#sounding.clear();
    super.finish();
  }

  #start(clip: ClipRecord): void {
    const { conductor } = this;
    const playback = this.sound();
    if (playback.closed) return;
    const node: SoundRecord = { ...this.node, source: clip.source! };
    playback.play(node, (child) => {
      const voice = child as Voice;
      let over = false;
      voice.setPlayer({ pauseChanged: conductor.wake, break: ignore, seek: ignore });
      voice.outlet.stages.add("settings", () => void (voice.speed = conductor.speed));
      voice.observe({ attached: () => this.#position(voice, clip) });
      voice.addSourceStage("clip", {
        // Late media is silence while the position runs on.
        waits: () => false,
        read: (input, buffers, frames, speed) => (over ? 0 : input.read(buffers, frames, speed)),
      });
      // It crosses with the release of what the seek has left.
      if (this.#stamp.jumpedAt === conductor.engine.now) {
        voice.fadeIn(conductor.engine.frames(RELEASE_SECONDS));
      }
      const { automation } = clip;
      const start = (): number => this.#stamp.timeOf(clip.start);
      this.#sounding.add({
        clip,
        voice,
        behind: false,
        automate: automation && unitOf(automation).automate(automation, voice, conductor, start),
        cut: () => {
          // One that is being released has a fade to finish.
          over = !voice.closed;
          if (voice.isSilent) voice.end();
        },
      });
    });
  }

  /** Media loop points are ignored: a clip repeats its whole source. */
  #position({ sampler, engine }: Voice, clip: ClipRecord): void {
    if (!sampler) return;
    const { sampleRate } = sampler.shape;
    const { now, speed } = this.conductor;
    if (clip.period) {
      const loopFrames = Math.max(Math.round(clip.period * sampleRate), 1);
      sampler.loopStart = 0;
      sampler.loopFrames = loopFrames;
      sampler.repeats = Infinity;
    }
    const position = sourceSeconds(this.#stamp, clip, now) * sampleRate;
    // Media that needs no resampling starts on its nearest frame, so that it is not filtered.
    const exact = sampleRate * speed === engine.sampleRate;
    sampler.position = exact ? Math.max(Math.ceil(position - 0.5), 0) : position;
    sampler.moved?.();
  }
}
