/** What keeps a context from being resumed. All the engines on it share this. */
export interface Holds {
  /** Each thing that wants silence: a game's `suspendAudio`, or a hidden page. */
  readonly suspensions: Set<object>;
  /** The engines that were made with `autoResume: false`. */
  readonly manual: Set<object>;
  /** When it last had a chance to start, by `performance.now()`. */
  askedAt: number;
}

const holdsByContext = /* @__PURE__ */ new WeakMap<BaseAudioContext, Holds>();

export function holdsOf(context: BaseAudioContext): Holds {
  if (!holdsByContext.has(context)) {
    holdsByContext.set(context, { suspensions: new Set(), manual: new Set(), askedAt: -Infinity });
  }
  return holdsByContext.get(context)!;
}
