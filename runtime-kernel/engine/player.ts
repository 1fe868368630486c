import type { Playback } from "./playback.ts";

/** How a playback differs from one that simply ends with its children. Every part is optional. */
export interface Player {
  /** Called before it settles, so that a container can start the next child on the same frame. */
  childEnded?(child: Playback): void;
  /** Whether it stays open though nothing is playing under it. */
  holdsOpen?(): boolean;
  /** What a stop with a fade does, in place of cancelling its tasks and reaching its children. */
  interrupt?(): void;
  /** Whether it may yet start another child. */
  hasMore?(): boolean;
  /** Starts nothing after what is sounding now. Break then goes on to its children. */
  break?(): void;
  /** `position` is seconds, or a fraction of 1 when `relative`. Seek leaves its children to it. */
  seek?(position: number, relative: boolean, snapsToMarker: boolean): void;
  /** Seek reaches neither it nor anything under it. */
  readonly unseekable?: boolean;
  /** Break reaches neither it nor anything under it, from above. */
  readonly unbreakable?: boolean;
  /** In seconds. It stands for its children's positions. */
  position?(): number | undefined;
  /** A source plug-in's frames so far, and those to come: Infinity while that is unknown. */
  readonly progress?: { readonly made: number; left(): number };
  /** Called when a pause has stopped its clock, or started it again. */
  pauseChanged?(): void;
}
