/** What keeps a context from being resumed. All the engines on it share this. */
export interface Holds {
  /** Each thing that wants silence: a game's `suspendAudio`, or a hidden page. */
  readonly suspensions: Set<object>;
  /** The engines that were made with `autoResume: false`. */
  readonly manual: Set<object>;
  /** When it last had a chance to start, by `performance.now()`. */
  askedAt: number;
}

/** They are kept on the context, since more than one copy of this module may look. */
const HOLDS = /* @__PURE__ */ Symbol.for("bankroll");

export function holdsOf(context: BaseAudioContext & { [HOLDS]?: Holds }): Holds {
  return (context[HOLDS] ??= { suspensions: new Set(), manual: new Set(), askedAt: -Infinity });
}

export function mayResume(context: BaseAudioContext): boolean {
  const { suspensions, manual } = holdsOf(context);
  return !suspensions.size && !manual.size;
}
