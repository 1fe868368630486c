import type { Dialogue } from "../../link/containers/dialogue.ts";
import type { ExternalSource } from "../../link/containers/external-source.ts";
import type { Bank, Bus, Event, Parameter, State, Switch, Trigger } from "../../link/records.ts";
import type { AudioOptions, WebAudio } from "../create-audio.ts";
import type * as Api from "../index.ts";
import type { Bridge } from "./bridge-types.ts";

/** A title's names, as unions. A group has the union of its values, and a dialogue its arguments. */
export interface Names {
  event: string;
  bank: string;
  bus: string;
  parameter: string;
  trigger: string;
  externalSource: string;
  states: object;
  switches: object;
  dialogues: object;
}

/** A name as it was authored or in lower case, or an ID. Any case is found. */
export type Name<Authored> = (Authored & string) | Lowercase<Authored & string> | number;

type ByName<Items> = Items & { [Key in keyof Items & string as Lowercase<Key>]: Items[Key] };
type StatesOf<Title extends Names> = ByName<Title["states"]>;
type SwitchesOf<Title extends Names> = ByName<Title["switches"]>;
type EventOf<Title extends Names> = Event | Name<Title["event"]>;
type LoadableOf<Title extends Names> = EventOf<Title> | Bank | Name<Title["bank"]>;
type BusOf<Title extends Names> = Bus | Name<Title["bus"]>;
type ParameterOf<Title extends Names> = Parameter | Name<Title["parameter"]>;

/** Options in which one field, if it is given, has a wider type. */
type Widened<Options, Key extends string, Value> = Omit<Options, Key> & { [Field in Key]?: Value };
type WithEvent<Title extends Names, Options> = Widened<Options, "event", EventOf<Title>>;
type WithBus<Title extends Names, Options> = Widened<Options, "bus", BusOf<Title>>;
type Poster = Api.Audio | Api.Emitter;

interface NamedPoster<Title extends Names> {
  /** Performs an event's actions, and loads what they need: its bank's code too. */
  post(event: EventOf<Title>): Api.Playing;
  setSwitch<Group extends keyof SwitchesOf<Title>>(
    group: Group,
    value: Name<SwitchesOf<Title>[Group]>,
  ): void;
  setSwitch(value: Switch): void;
  setParameter(parameter: ParameterOf<Title>, value: number): void;
}

export type EmitterWithNames<Title extends Names> = NamedPoster<Title> & Api.Emitter;

export type AudioWithNames<Title extends Names> = NamedPoster<Title> & {
  emitter(): EmitterWithNames<Title>;
  setState<Group extends keyof StatesOf<Title>>(
    group: Group,
    value: Name<StatesOf<Title>[Group]>,
  ): void;
  load(...items: LoadableOf<Title>[]): Promise<void>;
} & WebAudio;

type Control<Title extends Names, Options> = (
  target: Api.Controlled,
  options?: WithEvent<Title, Options>,
) => void;

type BusControl<Title extends Names, Options> = (
  audio: Api.Audio,
  bus: BusOf<Title>,
  options?: Options,
) => void;

type BusFader<Title extends Names, Value> = (
  audio: Api.Audio,
  bus: BusOf<Title>,
  value: Value,
  ramp?: Api.RampOptions,
) => void;

/** Each function that takes a generated constant, as `names.ts` exports it. */
export interface NamedCalls<Title extends Names = Names> {
  createAudio: (options?: AudioOptions) => Promise<AudioWithNames<Title>>;
  createBridge: (options?: AudioOptions) => Bridge<Title>;
  loadWith: (
    audio: Api.Audio,
    items: readonly LoadableOf<Title>[],
    options?: Api.LoadOptions,
  ) => Promise<void>;
  unload: (audio: Api.Audio, ...items: LoadableOf<Title>[]) => Promise<void>;
  hold: (audio: Api.Audio, ...items: LoadableOf<Title>[]) => Api.Hold;

  stop: Control<Title, Api.FadeOptions>;
  stopLoops: Control<Title, Api.FadeOptions>;
  pause: Control<Title, Api.FadeOptions>;
  resume: Control<Title, Api.ResumeOptions>;
  breakLoops: Control<Title, Api.ControlOptions>;
  seek: (
    target: Api.Controlled,
    position: number,
    options?: WithEvent<Title, Api.SeekOptions>,
  ) => void;

  setParameter: (
    owner: Api.Controlled,
    parameter: ParameterOf<Title>,
    value: number,
    change?: Api.ParameterChange,
  ) => void;
  resetParameter: (
    owner: Api.Controlled,
    parameter: ParameterOf<Title>,
    change?: Api.ParameterChange,
  ) => void;
  getParameter: (owner: Api.Controlled, parameter: ParameterOf<Title>) => Promise<number>;
  resetSwitch: (owner: Poster, group: keyof SwitchesOf<Title> | Record<string, Switch>) => void;
  resetState: (audio: Api.Audio, group: keyof StatesOf<Title> | Record<string, State>) => void;
  /** Given a name, it answers with a name. */
  getSwitch: typeof Api.getSwitch &
    (<Group extends keyof SwitchesOf<Title>>(
      owner: Poster,
      group: Group,
    ) => Promise<SwitchesOf<Title>[Group] | undefined>);
  /** Given a name, it answers with a name. */
  getState: typeof Api.getState &
    (<Group extends keyof StatesOf<Title>>(
      audio: Api.Audio,
      group: Group,
    ) => Promise<StatesOf<Title>[Group] | undefined>);
  postTrigger: (target: Poster, trigger: Trigger | Name<Title["trigger"]>) => void;

  speak: (<Line extends keyof ByName<Title["dialogues"]>>(
    speaker: Poster,
    dialogue: Line,
    values?: Partial<ByName<Title["dialogues"]>[Line]>,
    options?: Api.SpeakOptions,
  ) => Api.Playing) &
    (<Values>(
      speaker: Poster,
      dialogue: Dialogue<Values>,
      values?: Partial<NoInfer<Values>>,
      options?: Api.SpeakOptions,
    ) => Api.Playing);
  postExternal: (
    poster: Poster,
    event: EventOf<Title>,
    sources: Iterable<
      readonly [source: ExternalSource | Name<Title["externalSource"]>, audio: Api.ExternalAudio]
    >,
  ) => Api.Playing;
  postMidi: (
    poster: Poster,
    event: EventOf<Title>,
    messages: readonly (Api.MidiMessage | Uint8Array)[],
  ) => Api.Playing;

  pauseBus: BusControl<Title, Api.BusFadeOptions>;
  resumeBus: BusControl<Title, Api.BusResumeOptions>;
  stopBus: BusControl<Title, Api.BusFadeOptions>;
  setBusVolume: BusFader<Title, number>;
  setBusPan: BusFader<Title, number>;
  setBusMuted: BusFader<Title, boolean>;
  setBusEmitter: (audio: Api.Audio, bus: BusOf<Title>, emitter: Api.Emitter | null) => void;
  setAuxSends: (poster: Poster, sends: readonly { bus: BusOf<Title>; level: number }[]) => void;
  createBus: (options?: Widened<Api.BusOptions, "parent", BusOf<Title>>) => Bus;
  createSound: (
    audio: Api.Audio,
    source: Api.SoundSource,
    options?: WithBus<Title, Api.SoundOptions>,
  ) => Promise<Api.Sound>;
  playSound: (
    poster: Poster,
    sound: Api.Sound,
    options?: WithBus<Title, Api.SoundOptions>,
  ) => Api.Playing;
  feed: (
    audio: WebAudio,
    source: AudioNode | HTMLMediaElement | MediaStream,
    options?: WithBus<Title, Api.FeedOptions>,
  ) => Api.Playing;
  feedMicrophone: (
    audio: WebAudio,
    options?: WithBus<Title, Api.MicrophoneOptions>,
  ) => Promise<Api.Playing>;
  createAnalyser: (
    target: Api.Mixable,
    options?: WithBus<Title, Api.AnalyserOptions>,
  ) => Api.Analyser;
  createReverbZone: (
    audio: Api.Audio,
    shape: Api.Shape,
    options: Omit<Api.ReverbZoneOptions, "bus"> & { bus: BusOf<Title> },
  ) => Api.ReverbZone;
  createRoom: (
    audio: Api.Audio,
    shape: Api.Shape,
    options?: Widened<WithBus<Title, Api.RoomOptions>, "tone", EventOf<Title>>,
  ) => Api.Room;
  profile: (
    audio: Api.Audio,
    options?: Api.ProfilerOptions,
  ) => Omit<Api.Profiler, "monitor"> & {
    monitor(buses: { muted?: readonly BusOf<Title>[]; soloed?: readonly BusOf<Title>[] }): void;
  };
}
