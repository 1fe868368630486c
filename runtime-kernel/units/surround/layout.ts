import { SPEAKER_COUNT } from "../../link/speakers.ts";

/** Which speakers a voice or bus has, and in which of its buffers. */
export class Layout {
  readonly speakers: readonly number[];
  /** By speaker; -1 for one that it lacks. */
  readonly channels: readonly number[];
  /** Its buffers. A bus has as many as the output, and leaves those of other speakers silent. */
  readonly width: number;

  /** `all` is the speaker of each buffer, and `own` those that it would have if it could. */
  constructor(all: readonly number[], own = all) {
    this.width = all.length;
    this.speakers = all.filter((speaker) => own.includes(speaker));
    this.channels = Array.from({ length: SPEAKER_COUNT }, (_, speaker) =>
      own.includes(speaker) ? all.indexOf(speaker) : -1,
    );
  }

  has(speaker: number): boolean {
    return this.channels[speaker] >= 0;
  }
}
