/** What the engine gives an effect or a source of the game's own when it makes one. */
export interface CustomContext {
  readonly sampleRate: number;
  /** The channels that an effect will be given: 1 or 2. */
  readonly channels: number;
  /** Uniform in [0, 1), from the engine's seed. */
  random(): number;
}

/** What the engine gives a built-in effect or source. */
export interface PluginContext extends CustomContext {
  /** Writes the game parameter that its slot links, for the voice's emitter or globally. */
  setParameter(id: number, value: number, global: boolean): void;
  /** The gain from the effect's place in the mix to the output, in dB. */
  downstreamVolume(): number;
  /** Whether no RTPC, state or modulator drives a setting, so that buffers can be sized for it. */
  isFixed?(setting: string): boolean;
  /** The engine's one instance of something that effects share. Without it they use no SIMD. */
  use?<Part>(create: () => Part, key?: object): Part;
  /** The engine's frame at which the samples being worked on begin. */
  frame?(): number;
  /** What stands for Wwise's game object: a voice's emitter, or a bus's emitter or listener. */
  gameObject?(): object;
  /** The worklet input's present block, and the index in it of the frame being rendered. */
  input?(): { channels: readonly Float32Array[]; offset: number } | undefined;
}

/** Something that a voice pulls samples from. */
export interface Source {
  readonly channels: number;
  /**
   * Fills `buffers` from index 0, with at most 128 frames. `speed` is the voice's pitch as a
   * ratio. Returning fewer frames than were asked for ends the source.
   */
  read(buffers: Float32Array[], frames: number, speed: number): number;
}

interface Adjustable<Settings> {
  /** Called between blocks when an RTPC, state or modulator has changed a setting. */
  update(settings: Settings): void;
}

/** An effect that works in place. To clear one, the engine makes it again. */
export interface Effect<Settings> extends Adjustable<Settings> {
  /** Processes the first `frames` of each channel: any count from 1 to 128. */
  process(channels: Float32Array[], frames: number): void;
  /** How many frames it may still sound once its input ends; Infinity if it never dies away. */
  tail(): number;
  /** Called when it will not be used again, so that it can give back shared memory. */
  end?(): void;
}

/** An effect that changes a voice's length, so pulls its own input. Buses cannot hold one. */
export interface LengthEffect<Settings> extends Adjustable<Settings>, Source {}

export interface SourcePlugin<Settings> extends Adjustable<Settings>, Source {
  /** For Break: makes the pass that is playing the last. */
  break?(): void;
  /** For Seek: `position` is seconds, or a fraction of 1 when `relative`. */
  seek?(position: number, relative: boolean): void;
}

/** What a plug-in's unit exports: exactly one of these. */
export interface PluginUnit<Settings> {
  /**
   * How an effect serves more than two channels (`units/surround/wide-effect.ts`). A "linked" one is
   * given them all. With none, each pair and lone channel has an instance.
   */
  readonly widening?:
    | "linked"
    | "apart"
    | "gain"
    | "oscillator"
    | "shift"
    | "room"
    | "matrix"
    | "convolution"
    | "echo";
  /** `response` is the decoded impulse response, for an effect whose record names one. */
  createEffect?(
    context: PluginContext,
    settings: Settings,
    response?: { sampleRate: number; channels: Float32Array[] },
  ): Effect<Settings>;
  createLengthEffect?(
    context: PluginContext,
    settings: Settings,
    input: Source,
  ): LengthEffect<Settings>;
  /** `loops` is the number of passes; 0 is endless. */
  createSource?(context: PluginContext, settings: Settings, loops: number): SourcePlugin<Settings>;
}
