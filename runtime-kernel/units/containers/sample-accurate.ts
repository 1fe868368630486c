import { Voice, type Playback, type SoundRecord } from "../../engine/index.ts";
import { firstMedia } from "./cue.ts";
import { followOn, outlastFade } from "./delay-transition.ts";
import { effectsOf, onDryEnd } from "./dry-end.ts";
import { EffectRelay } from "./effect-relay.ts";
import type { Playlist } from "./playlist.ts";
import { endingOf, keepFilters, takeOver, type Ending } from "./splice.ts";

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
  /** Of the outermost container, and of those nested in it. */
  readonly playlists = new WeakMap<Playback, Playlist>();
  /** Voices that have only their effects' tails left. */
  readonly ringing = new WeakSet<Playback>();
  readonly #root: Playback;
  /** What the latest voice to end leaves to one that starts on `frame`. */
  #join?: { frame: number; voice: Voice; relay: EffectRelay; ending?: Ending };

  constructor(root: Playback) {
    this.#root = root;
    root.observe({
      beginning: (playback) => {
        if (playback instanceof Voice) this.#add(playback);
      },
    });
  }

  #add(voice: Voice): void {
    const { engine } = voice;
    const join = this.#join?.frame === engine.now ? this.#join : undefined;
    const relay = new EffectRelay(voice, join?.relay);
    this.#join = undefined;
    if (join) keepFilters(voice, join.voice);

    const ending = join?.ending;
    voice.observe({
      begun: () => {
        const { sampler } = voice;
        if (!sampler) return;
        if (ending) takeOver(sampler, ending);
        sampler.following = (): Float32Array[] | undefined => {
          const next = this.#successorOf(voice);
          const media = next && firstMedia(engine, next.source);
          return media && engine.media.decoded.get(media);
        };
      },
    });

    onDryEnd(voice, (made) => {
      const next = this.#successorOf(voice);
      if (next && sharesEffects(voice, next)) relay.handOver(made);
      const left = voice.sampler && endingOf(voice.sampler);
      this.#join = { frame: engine.now + made, voice, relay, ending: left };
      // A voice with no tail ends first, which cancels this.
      voice.after(made, () => this.#letRing(voice));
    });
  }

  /** The playlist of the nearest container above that has more to play, if it leaves no gap. */
  #joinerOf(voice: Voice): Playlist | undefined {
    let above = voice.parent;
    while (above && !above.player.hasMore?.()) above = above.parent;
    return above && this.playlists.get(above);
  }

  #successorOf(voice: Voice): SoundRecord | undefined {
    return this.#joinerOf(voice)?.next!.first;
  }

  /** Moves a voice up and out of its containers, so that they go on while its tail rings. */
  #letRing(voice: Voice): void {
    if (!this.#joinerOf(voice)) return;
    this.#root.adopt(voice);
    this.ringing.add(voice);
  }
}

const createChains = (): WeakMap<Playback, Chain> => new WeakMap();

function chainOf(playback: Playback): Chain {
  const chains = playback.engine.use(createChains);
  for (let above = playback.parent; above; above = above.parent) {
    if (chains.has(above)) return chains.get(above)!;
  }
  chains.set(playback, new Chain(playback));
  return chains.get(playback)!;
}

export function conduct(playlist: Playlist): void {
  const { playback } = playlist;
  const chain = chainOf(playback);
  let started = false;
  chain.playlists.set(playback, playlist);
  playback.setPlayer({
    childEnded(child) {
      if (chain.ringing.has(child)) return;
      // Seek reaches only the first child that sounds.
      if (started && !playback.player.unseekable) playback.setPlayer({ unseekable: true });
      followOn(playlist, child);
    },
    interrupt: () => outlastFade(playlist),
  });
  playlist.advance();
  started = true;
}
