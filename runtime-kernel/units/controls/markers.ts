import type { Engine, Sampler, Voice } from "../../engine/index.ts";

/** Notifies the markers from `from` up to the sampler's position, which it reached at `frame`. */
function notifyPassed(voice: Voice, sampler: Sampler, from: number, frame: number): void {
  const { engine } = voice;
  const { shape, position, loopStart, loopFrames, repeats } = sampler;
  const mediaFramesPerSecond = voice.speed * shape.sampleRate;
  const firstPass = Math.max(Math.floor((from - loopStart) / loopFrames) || 0, 0);

  for (let pass = Math.min(firstPass, repeats); pass <= repeats; pass++) {
    const shift = pass * loopFrames;
    if (pass && loopStart + shift >= position) return;
    for (const marker of shape.markers!) {
      const at = marker[0] + shift;
      // A marker before or after the loop belongs only to the first or the last pass.
      if (at < from || at >= position || sampler.frameAt(at) !== marker[0]) continue;
      const time =
        (frame + engine.origin) / engine.sampleRate - (position - at) / mediaFramesPerSecond;
      const passed = { label: marker[1], position: marker[0] / shape.sampleRate, time };
      engine.notify([`marker${voice.event.id}`, passed]);
    }
  }
}

/** Follows the voices of the playing events that the game listens to. */
class MarkerWatch {
  readonly playing = new Set<number>();
  readonly #watched = new WeakSet<Voice>();

  constructor(engine: Engine) {
    engine.observe({ attached: (voice) => this.consider(voice) });
  }

  consider(voice: Voice): void {
    const { sampler, event } = voice;
    if (!sampler?.shape.markers || !this.playing.has(event.id) || this.#watched.has(voice)) return;
    this.#watched.add(voice);

    // A seek falls between slices, so passes no markers.
    voice.watchSlices((from, frame) => {
      if (from < sampler.position) notifyPassed(voice, sampler, from, frame);
    });
  }
}

const createWatch = (engine: Engine): MarkerWatch => new MarkerWatch(engine);

export function command(engine: Engine, playing: number, listens: boolean): void {
  const watch = engine.use(createWatch);
  if (listens) watch.playing.add(playing);
  else watch.playing.delete(playing);
  for (const voice of engine.voices) watch.consider(voice);
}
