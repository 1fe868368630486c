import { RELEASE_SECONDS } from "./playback.ts";
import { Ramp } from "./ramp.ts";
import type { Voice } from "./voice.ts";

export interface AbsenceSettings {
  /** Its source stands still meanwhile, and does not keep time. */
  readonly holdsTime?: boolean;
  /** Called each time that the voice has fallen silent. */
  readonly onSilent?: () => void;
}

/** Takes a voice out of the mix for one reason, and brings it back, with a short fade each way. */
export class Absence {
  state: "heard" | "leaving" | "silent" = "heard";
  readonly holdsTime: boolean;
  readonly #onSilent?: () => void;
  readonly #voice: Voice;
  readonly #gain = new Ramp(1);

  constructor(voice: Voice, { holdsTime = false, onSilent }: AbsenceSettings = {}) {
    this.#voice = voice;
    this.holdsTime = holdsTime;
    this.#onSilent = onSilent;
    voice.addFade({ at: (frame) => this.#gain.at(frame), to: 1 });
  }

  leave(): void {
    const voice = this.#voice;
    if (this.state !== "heard") return;
    this.state = "leaving";
    if (voice.state === "scheduled" || voice.isSilent) {
      this.#gain.move(0, voice.clock.now, 0);
      this.#fallSilent();
    } else {
      const frames = voice.engine.frames(RELEASE_SECONDS);
      voice.fade(this.#gain, 0, frames, "linear", () => this.#fallSilent());
    }
  }

  return(): void {
    const voice = this.#voice;
    if (this.state === "heard") return;
    if (this.state === "silent") {
      voice.absences = voice.absences!.filter((other) => other !== this);
      voice.outlet.rest();
    }
    this.state = "heard";
    voice.fade(this.#gain, 1, voice.engine.frames(RELEASE_SECONDS));
  }

  /** Lets frames of its voice go by unheard. It returns what reading them would. */
  letPass(frames: number): number {
    const { absences, source, speed, engine } = this.#voice;
    for (const absence of absences!) if (absence.holdsTime) return frames;
    return (
      source.skip?.(frames, speed) ?? source.read(engine.innerLoops.voiceScratch, frames, speed)
    );
  }

  #fallSilent(): void {
    const voice = this.#voice;
    // The end of an earlier fade can fall within this one.
    if (this.state !== "leaving" || voice.clock.now < this.#gain.end) return;
    this.state = "silent";
    voice.absences = [...(voice.absences ?? []), this];
    this.#onSilent?.();
  }
}
