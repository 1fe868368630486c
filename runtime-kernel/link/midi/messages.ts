/** What a channel remembers between notes: a controller by its number, or one of two more. */
export type MidiControl = number | "pitchBend" | "aftertouch";

/** Something that a game sends to an instrument. Keys, velocities and values are 0 to 127. */
export type MidiMessage = {
  /** Seconds on the context's clock. By default, or if that has passed, it is now. */
  readonly time?: number;
  /** From 1, the default, to 16. */
  readonly channel?: number;
} & (
  | {
      readonly type: "noteOn";
      /** 60 is middle C. */
      readonly key: number;
      /** 100 by default. 0 makes it a note-off. */
      readonly velocity?: number;
      /** Seconds after which it ends by itself. Without this, it waits for a note-off. */
      readonly duration?: number;
    }
  | { readonly type: "noteOff"; readonly key: number }
  | { readonly type: "controller"; readonly controller: number; readonly value: number }
  | {
      readonly type: "pitchBend";
      /** From −1 to 1. */
      readonly value: number;
    }
  | {
      readonly type: "aftertouch";
      readonly value: number;
      /** The whole channel by default. */
      readonly key?: number;
    }
);

/** The controllers that act on notes, whether or not a curve reads them. */
export const SUSTAIN_PEDAL = 64;
export const ALL_SOUND_OFF = 120;
export const RESET_CONTROLLERS = 121;
export const ALL_NOTES_OFF = 123;
