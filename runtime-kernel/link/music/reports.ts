/** What is true of the music at one moment. Lengths are seconds, at the speed it is playing at. */
export interface MusicMoment {
  /** On the context's clock. */
  readonly time: number;
  /** The ID of the node that the event played, which tells several pieces of music apart. */
  readonly music: number;
  /** The active segment's ID, and its name where the banks' metadata gives one. */
  readonly segment: number;
  readonly segmentName?: string;
  /** Seconds from the segment's entry cue, as authored. */
  readonly position: number;
  /** Bars from the entry cue, and beats from the start of the bar. Both count from 0. */
  readonly bar: number;
  readonly beat: number;
  /** Beats a minute. */
  readonly tempo: number;
  readonly beatDuration: number;
  readonly barDuration: number;
  readonly gridDuration: number;
  readonly gridOffset: number;
}

/** What each of `onMusic`'s callbacks is given. */
export interface MusicEvents {
  beat: MusicMoment;
  bar: MusicMoment;
  grid: MusicMoment;
  entry: MusicMoment;
  exit: MusicMoment;
  cue: MusicMoment & { readonly name?: string };
  /** A switch container's transition. It has no segment where it leads to nothing. */
  syncPoint: Partial<MusicMoment> & Pick<MusicMoment, "time" | "music">;
  /** A playlist's next segment, with the IDs of the playlist and of its item. */
  playlistChoice: MusicMoment & { readonly playlist: number; readonly item: number };
}
