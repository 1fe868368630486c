/** Audio-thread code as the game thread holds it. The package's build makes one for each unit. */
export interface UnitCode {
  readonly kind: "unit";
  /** Its key in the audio thread's registry. */
  readonly name: string;
  /** Its minified source, or under the `bankroll-files` condition nothing. */
  readonly text?: string;
  /** Units that must be evaluated before it. */
  readonly needs: readonly UnitCode[];
}
