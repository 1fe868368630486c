/** One sound that a headless engine has played. */
export interface HeardSound {
  /** The name of the event that was posted. */
  event: string;
  /** The sound's ID. */
  sound: number;
  /** Its file or, if it is streamed, its first. A generated sound has none. */
  media?: string;
  /** In seconds, exact to the frame. */
  startTime: number;
  /** Absent while it is playing. */
  endTime?: number;
}
