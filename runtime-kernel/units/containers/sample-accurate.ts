import type { Playback, SoundRecord, Voice } from "../../engine/index.ts";
import { firstMedia } from "./cue.ts";
import { conduct as followOn } from "./delay-transition.ts";
import { effectsOf, onDryEnd } from "./dry-end.ts";
import { eachVoice } from "./each-voice.ts";
import { EffectRelay } from "./effect-relay.ts";
import type { Playlist, PlaylistPlayback } from "./playlist.ts";
import { endingOf, keepFilters, lookAhead, takeOver, type Ending } from "./splice.ts";

interface Chained extends PlaylistPlayback {
  /** Set on each sample-accurate container. Those nested in one another share it. */
  chain?: Chain;
}

/** The nearest playback above that has more to play, if it plays it with no gap. */
function joinerOf(voice: Voice): Chained | undefined {
  let above: Chained | undefined = voice.parent;
  while (above && !above.hasMore?.()) above = above.parent;
  return above?.chain && above;
}

function successorOf(voice: Voice): SoundRecord | undefined {
  return joinerOf(voice)?.playlist!.next!.first;
}

/** Whether the next sound can run the very same effects. */
function sharesEffects(voice: Voice, next: SoundRecord): boolean {
  const effects = effectsOf(next);
  const channels = firstMedia(voice.engine, next.source)?.channels ?? 1;
  return (
    !next.initialDelay &&
    channels === voice.source.channels &&
    effectsOf(voice.node).every((effect, index) => effect === effects[index])
  );
}

/** The voices under the outermost of some sample-accurate containers. */
class Chain {
  /** Voices that have only their effects' tails left. */
  readonly ringing = new WeakSet<Playback>();
  /** What the latest voice to end leaves to one that starts on `frame`. */
  #join?: { frame: number; voice: Voice; relay: EffectRelay; ending?: Ending };

  add(voice: Voice): void {
    const { engine } = voice;
    const begin = voice.begin.bind(voice);
    let relay: EffectRelay;

    voice.begin = (): void => {
      const join = this.#join?.frame === engine.now ? this.#join : undefined;
      this.#join = undefined;
      relay = new EffectRelay(voice, join?.relay);
      if (join) keepFilters(voice, join.voice);
      begin();

      const { sampler } = voice;
      if (!sampler) return;
      if (join?.ending) takeOver(sampler, join.ending);
      lookAhead(sampler, () => {
        const next = successorOf(voice);
        return next && firstMedia(engine, next.source);
      });
    };

    onDryEnd(voice, (made) => {
      const next = successorOf(voice);
      if (next && sharesEffects(voice, next)) relay.handOver(made);
      const ending = voice.sampler && endingOf(voice.sampler);
      this.#join = { frame: engine.now + made, voice, relay, ending };
      // A voice with no tail ends first, which cancels this.
      voice.after(made, () => this.#letRing(voice));
    });
  }

  /** Moves a voice up and out of its containers, so that they go on while its tail rings. */
  #letRing(voice: Voice): void {
    const joiner = joinerOf(voice);
    if (!joiner) return;
    const parent = voice.parent!;
    let root = joiner;
    for (let above: Chained | undefined = joiner; above; above = above.parent) {
      if (above.chain) root = above;
    }
    parent.children.delete(voice);
    root.children.add(Object.assign(voice, { parent: root }));
    parent.childEnded(voice);
    this.ringing.add(voice);
    parent.settle();
  }
}

export function conduct(playlist: Playlist): void {
  const playback: Chained = playlist.playback;
  let above: Chained | undefined = playback.parent;
  while (above && !above.chain) above = above.parent;
  const chain = (playback.chain = above?.chain ?? new Chain());
  if (!above) eachVoice(playback, (voice) => chain.add(voice));

  followOn(playlist);
  const childEnded = playback.childEnded.bind(playback);
  playback.childEnded = (child: Playback): void => {
    if (chain.ringing.has(child)) return;
    // Seek reaches only the first child.
    playback.unseekable = true;
    childEnded(child);
  };
}
