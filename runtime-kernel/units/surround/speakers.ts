import { blockBuffers, isBus, lineage, Voice } from "../../engine/index.ts";
import type { Bus, BusRecord, Destination, Effect, Engine, Playback } from "../../engine/index.ts";
import { CENTRE, downmixGain, LEFT, LFE, RIGHT, STANDARD_SPEAKERS } from "../../link/speakers.ts";
import { SpeakerFeed } from "./feed.ts";
import { Layout } from "./layout.ts";
import { surroundOf } from "./present.ts";
import { Ring } from "./ring.ts";
import { widen, type WideEffect } from "./wide-effect.ts";

/** A tone for the subwoofer alone is compiled silent, as it is in stereo, with its true gain beside. */
interface Tone {
  gain: number;
  readonly lfeOnlyGain?: number;
}

interface Generator {
  readonly plugin?: { readonly settings: Tone };
}

const toneOf = ({ node }: Voice): Tone | undefined => (node.source as Generator).plugin?.settings;

/** Takes over panning wherever a voice or the output has more than two channels. */
export class Speakers {
  readonly output: Layout;
  /** The output's speakers, less the centre and with it. */
  readonly ring: Ring;
  readonly centredRing: Ring;
  readonly #layouts = new WeakMap<Destination, Layout>();
  readonly #feeds = new WeakMap<Voice | Bus, SpeakerFeed>();
  readonly #joined = new WeakSet<Voice | Bus>();
  readonly #stereo = blockBuffers(2);

  constructor(engine: Engine) {
    const output = (this.output = new Layout(STANDARD_SPEAKERS[engine.output.buffers.length]));
    // Stereo mirrors the rear, as quad does once it is folded.
    const around = STANDARD_SPEAKERS[Math.max(output.width, 4)];
    this.ring = new Ring(around.filter((speaker) => speaker !== CENTRE));
    this.centredRing = new Ring(around);
    surroundOf(engine).speakers = this;
    if (output.width === 2) return;
    for (const bus of engine.mixer.buses) this.join(bus);
    engine.observe({
      created: (playback) => this.#unmuteTone(playback),
      attached: (voice) => this.join(voice),
      busCreated: (bus) => this.join(bus),
    });
  }

  /** A bus has its own configuration or its parent's. One in mono mixes in stereo, and then folds. */
  layoutOf(destination: Destination): Layout {
    if (!isBus(destination)) return this.output;
    let layout = this.#layouts.get(destination);
    if (!layout) {
      const setter = (lineage(destination.record) as BusRecord[]).find(({ channels }) => channels);
      layout = new Layout(
        this.output.speakers,
        setter && STANDARD_SPEAKERS[Math.max(setter.channels!, 2)],
      );
      this.#layouts.set(destination, layout);
    }
    return layout;
  }

  /** Nothing for mono or stereo into stereo, which the other units pan themselves. */
  feedOf(subject: Voice | Bus): SpeakerFeed | undefined {
    let feed = this.#feeds.get(subject);
    const isVoice = subject instanceof Voice;
    if (feed || (this.output.width === 2 && !(isVoice && subject.source.channels > 2))) return feed;
    feed = new SpeakerFeed(subject, isVoice ? sourceLayout(subject) : this.layoutOf(subject), this);
    this.#feeds.set(subject, feed);
    return feed;
  }

  /** Call it once the subject has its own features. */
  join(subject: Voice | Bus): void {
    const feed = this.feedOf(subject);
    if (!feed || this.#joined.has(subject)) return;
    this.#joined.add(subject);
    subject.outlet.stages.add("speakers", feed.assign);
    subject.outlet.stages.add("hdr", feed.narrow);
    subject.stale = true;
  }

  effectFor(subject: Voice | Bus, ...made: WideEffect): Effect<object> {
    const isAux = !(subject instanceof Voice) && !!subject.record.aux;
    return widen(this.feedOf(subject)!.layout, isAux, ...made);
  }

  /** Part of a block of the output's width, mixed down. The next call overwrites it. */
  inStereo(buffers: Float32Array[], from: number, to: number): Float32Array[] {
    const { speakers } = this.output;
    for (let side = LEFT; side <= RIGHT; side++) {
      const sum = this.#stereo[side].fill(0, from, to);
      for (let channel = 0; channel < speakers.length; channel++) {
        const gain = downmixGain(speakers[channel], side, STANDARD_SPEAKERS[2]);
        if (gain) for (let at = from; at < to; at++) sum[at] += gain * buffers[channel][at];
      }
    }
    return this.#stereo;
  }

  /** The record is this engine's own copy. */
  #unmuteTone(playback: Playback): void {
    const tone = playback instanceof Voice && toneOf(playback);
    if (tone && tone.lfeOnlyGain !== undefined) tone.gain = tone.lfeOnlyGain;
  }
}

function sourceLayout(voice: Voice): Layout {
  const isLfe = toneOf(voice)?.lfeOnlyGain !== undefined;
  return new Layout(isLfe ? [LFE] : STANDARD_SPEAKERS[voice.source.channels]);
}

const createSpeakers = (engine: Engine): Speakers => new Speakers(engine);

export function speakersOf(engine: Engine): Speakers {
  return engine.use(createSpeakers);
}
