// A Wwise project with one of most things, for the fuzzer to damage.
import { pluginDefinitions } from "../../compiler/effects/index.ts";
import { authoredName } from "../../compiler/read/project/objects/plugin-names.ts";
import { control, midiFile, note, tempo } from "../support/midi.ts";
import {
  curve,
  element,
  event,
  link,
  object,
  plugin,
  sound,
  source,
  wav,
  workUnit,
  writeProject,
} from "../support/wwise-project.ts";

const texts = (values: object) => Object.entries(values).map(([tag, text]) => element(tag, text));
const group = (tag: string, name: string, ...values: string[]) =>
  object(`${tag}Group`, name, { children: values.map((value) => object(tag, value)) });
const rtpc = (name: string, PropertyName: string, ControlInput: string) =>
  object("RTPC", `${name} rtpc`, {
    values: { PropertyName },
    refs: { ControlInput, Curve: curve(`${name} curve`, 1, [0, -6, "SCurve"], [100, 0]) },
  });
const randomised = (name: string, value: number) =>
  element("ValueList", element("Value", `${value}`)) +
  element(
    "ModifierList",
    element(
      "ModifierInfo",
      object("Modifier", `${name} range`, { values: { Enabled: true, Min: -0.01, Max: 0.01 } }),
    ),
  );
const slot = (name: string, Effect: string, values = {}) =>
  object("EffectSlot", `${name} slot`, { values, refs: { Effect } });
const entry = (name: string, step: string, AudioNode: string) =>
  object("MultiSwitchEntry", name, {
    values: { Weight: 20, Probability: 100 },
    refs: { AudioNode },
    lists: { EntryPath: [link(step)] },
  });

const syncs = [
  group("State", "Mood", "Calm", "Tense"),
  group("Switch", "Floor", "Wood", "Stone"),
  object("GameParameter", "Speed", { values: { RTPCRamping: 1, SlewRateUp: 200, Max: 100 } }),
  object("Trigger", "Hit"),
  object("ModulatorLfo", "Wobble", {
    values: { LfoFrequency: 8, LfoDepth: 50 },
    lists: { RTPC: [rtpc("wobble", "LfoDepth", "Swell")] },
  }),
  object("ModulatorEnvelope", "Swell", { values: { EnvelopeAttackTime: 0.01 } }),
  object("ModulatorTime", "Sweep", { values: { TimeModDuration: 0.1, TimeModLoops: 2 } }),
];

const shared = [
  object("Attenuation", "Near", {
    values: { RadiusMax: 40, ConeUse: true, ConeInnerAngle: 90 },
    more: element(
      "CurveUsageInfoList",
      element(
        "VolumeDryUsage",
        `<CurveUsageInfo CurveToUse="Custom">${curve("dry", 3, [0, 0], [40, -200])}</CurveUsageInfo>`,
      ),
    ),
  }),
  object("Conversion", "Small", { values: { SampleRate: 4000, Channels: 0, LRMix: 0 } }),
  plugin("Effect", "Hall", 127, {
    values: { IRStretch: 100, IRConvolutionStop: 0.02, IRLevel: -3, IRLPFSlope: 6, PreDelay: 1 },
    children: [object("PluginMediaSource", "response", { values: { DataFileName: "hall.wav" } })],
  }),
  plugin("Effect", "Echo", 106, {
    values: { DelayTime: 0.01, Feedback: 10 },
    lists: { RTPC: [rtpc("echo", "WetDryMix", "Speed")] },
  }),
  plugin("Effect", "Slower", 130, { values: { TimeStretch: 120 } }),
];

const duck = element(
  "DuckItem",
  link("Music", "BusRef"),
  element("DuckingParam", ...texts({ Volume: -6, FadeOutTime: 0.1, FadeInTime: 0.1 })),
);
const buses = object("Bus", "Main Audio Bus", {
  children: [
    object("Bus", "Effects", {
      values: { HdrEnable: true, HdrRatio: 4, RecoveryTime: 0.1, BusChannelConfig: 0 },
      more: element("DuckingList", duck),
    }),
    object("Bus", "Music", { values: { BusVolume: -3 } }),
    object("AuxBus", "Reverb", { lists: { Effects: [slot("reverb", "Hall")] } }),
  ],
});

const edited = source("edited source", "tone.wav", {
  values: {
    TrimBegin: 0.005,
    TrimEnd: 0.045,
    FadeInDuration: 0.005,
    FadeOutDuration: 0.005,
    OverrideWavLoop: true,
    LoopBegin: 0.01,
    LoopEnd: 0.04,
    CrossfadeDuration: 4,
    MarkerInputMode: 2,
    VolumeOffset: -1,
  },
  lists: { Markers: [object("Marker", "mark", { values: { Time: 0.02, Label: "hit" } })] },
});
const state = element(
  "CustomState",
  link("Tense", "StateRef"),
  object("CustomState", "tense values", { values: { Volume: -6 } }),
);
const path = object("Path2D", "path", {
  values: { Duration: 100, RandomX: 1 },
  more: element(
    "PointList",
    ...[0, 50].map((Time) => element("Point", ...texts({ XPos: Time, YPos: 5, ZPos: 0, Time }))),
  ),
});
const region = (child: string, LeftEdgePos: number, RightEdgePos: number) =>
  element(
    "BlendTrackAssoc",
    link(child, "ItemRef"),
    element("CrossfadingInfo", ...texts({ LeftEdgePos, RightEdgePos })),
  );
const grouping = (value: string, child: string) =>
  element("Grouping", link(value, "SwitchRef"), element("ItemList", link(child, "ItemRef")));

const sounds = [
  object("ActorMixer", "world", {
    values: { Volume: randomised("volume", -3), UseMaxSoundPerInstance: true },
    refs: { OutputBus: "Effects", UserAuxSend0: "Reverb", Conversion: "Small" },
    lists: {
      RTPC: [rtpc("world", "Volume", "Speed")],
      StateGroups: [object("StateGroupInfo", "moods", { refs: { StateGroup: "Mood" } })],
    },
    more: element("StateInfo", element("CustomStateList", state)),
    children: [
      sound("edited", {
        values: { IsLoopingEnabled: true, IsLoopingInfinite: false, LoopCount: 2 },
        children: [edited],
      }),
      object("RandomSequenceContainer", "steps", {
        values: {
          RandomOrSequence: 0,
          PlayMechanismStepOrContinuous: 0,
          PlayMechanismLoop: true,
          PlayMechanismSpecialTransitions: true,
          PlayMechanismSpecialTransitionsType: 3,
          PlayMechanismSpecialTransitionsValue: randomised("rate", 0.05),
        },
        children: [sound("left", { values: { Weight: 50 } }), sound("right")],
        lists: { Playlist: [link("left"), link("right")] },
      }),
      object("SwitchContainer", "floors", {
        refs: { SwitchGroupOrStateGroup: "Floor", DefaultSwitchOrState: "Wood" },
        children: [sound("creak"), sound("tap")],
        more: element(
          "GroupingInfo",
          element("GroupingList", grouping("Wood", "creak"), grouping("Stone", "tap")),
        ),
      }),
      object("BlendContainer", "crowd", {
        children: [sound("murmur"), sound("roar")],
        lists: {
          BlendTracks: [
            object("BlendTrack", "layers", {
              values: { EnableCrossFading: true },
              refs: { LayerCrossFadeControlInput: "Speed" },
              more: element("BlendTrackAssocList", region("murmur", 0, 60), region("roar", 40, 99)),
            }),
          ],
        },
      }),
    ],
  }),
  sound("flying", {
    values: { "3DSpatialization": 1, "3DPosition": 1, Pitch: 100, InitialDelay: 0.01 },
    refs: { Attenuation: "Near" },
    lists: { RTPC: [rtpc("flying", "Pitch", "Wobble"), rtpc("sweep", "Lowpass", "Sweep")] },
    more: element("PositioningInfo", object("Position", "position", { children: [path] })),
  }),
  sound("rendered", {
    values: { EnableLoudnessNormalization: true, LoudnessNormalizationTarget: -20 },
    lists: {
      Effects: ["Echo", "Slower"].map((name) => slot(`rendered ${name}`, name, { Render: true })),
    },
  }),
  sound("line", {
    children: ["English(US)", "French"].map((language) =>
      source(`line in ${language}`, "line.wav", { language }),
    ),
  }),
  sound("synth", {
    values: { MidiTransposition: -12, MidiKeyFilterMin: 50, EnableMidiNoteTracking: true },
    children: [plugin("SourcePlugin", "one", 148, { values: { FrequencyMode: 1 } })],
  }),
  sound("effected", {
    lists: { Effects: ["Echo", "Hall"].map((name) => slot(`live ${name}`, name)) },
  }),
];

const track = (name: string, file: string, clip: string) =>
  object("MusicTrack", `${name} track`, {
    children: [file],
    lists: {
      Sequences: [object("MusicTrackSequence", `${name} lane`, { lists: { Clips: [clip] } })],
    },
  });
const segment = (name: string, held: string, spec = {}) =>
  object("MusicSegment", name, {
    ...spec,
    children: [held],
    lists: {
      Cues: [0, 1].map((CueType) =>
        object("MusicCue", `${name} cue ${CueType}`, { values: { CueType, TimeMs: 50 * CueType } }),
      ),
    },
  });
function recorded(name: string) {
  const clip = object("MusicClip", `${name} clip`, {
    values: { PlayAt: 0, BeginTrimOffset: 0, EndTrimOffset: 50, FadeInDuration: 5 },
    more: link(`${name} source`, "AudioSourceRef"),
  });
  return segment(name, track(name, source(`${name} source`), clip));
}
const tune = track(
  "tune",
  object("MidiFileSource", "tune file", { more: element("MidiFile", "tune.mid") }),
  object("MusicClipMidi", "tune clip", {
    values: { EndTrimOffset: 400 },
    more: link("tune file", "MidiSourceRef"),
  }),
);
const PlaylistRoot = object("MusicPlaylistItem", "root", {
  values: { LoopCount: 0, PlayMode: 0 },
  children: ["verse", "tune"].map((Segment) =>
    object("MusicPlaylistItem", `${Segment} item`, {
      values: { PlaylistItemType: 1, LoopCount: 1, Weight: 50 },
      refs: { Segment },
    }),
  ),
});
const TransitionRoot = object("MusicTransition", "rules", {
  values: { IsFolder: true },
  children: [
    object("MusicTransition", "rule", {
      values: { ExitSourceAt: 3, EnableSourceFadeOut: true, UseTransitionObject: true },
      refs: {
        SourceFadeOut: object("MusicFade", "fade", { values: { FadeTime: 0.1, FadeOffset: 0.1 } }),
        TransitionObject: "sting",
      },
    }),
  ],
});
const music = object("MusicSwitchContainer", "score", {
  values: { Tempo: 600, TimeSignatureUpper: 4, TimeSignatureLower: 4, GridFrequencyPreset: 52 },
  refs: { OutputBus: "Music", TransitionRoot, MidiTarget: "synth" },
  lists: {
    Arguments: [link("Mood")],
    Entries: [entry("any", "Mood", "theme"), entry("tense entry", "Tense", "battle")],
    Stingers: [object("MusicStinger", "stinger", { refs: { Trigger: "Hit", Segment: "sting" } })],
  },
  children: [
    object("MusicPlaylistContainer", "theme", {
      refs: { PlaylistRoot },
      children: [
        recorded("verse"),
        segment("tune", tune, { values: { OverrideMidiTempo: true, MidiTempoSource: 1 } }),
      ],
    }),
    recorded("battle"),
    recorded("sting"),
  ],
});

const action = (ActionType: number, Target: string, values = {}) => ({
  values: { ActionType, Delay: 0.01, FadeTime: 0.01, ...values },
  refs: { Target },
});
const PLAYED = "edited steps floors crowd flying rendered line effected score".split(" ");
const events = [
  event("Play", ...PLAYED),
  event(
    "Adjust",
    action(4, "crowd"),
    action(29, "world", { Highpass: 20 }),
    action(36, "edited", { SeekPercent: 25 }),
    action(50, "effected", { EffectSlot: 0 }),
    action(2, "steps", { Delay: 0.2 }),
  ),
  object("DialogueEvent", "Say", {
    lists: { Arguments: [link("Floor")], Entries: [entry("said", "Floor", "line")] },
  }),
  object("SoundBank", "Level", { more: element("ObjectInclusionList", link("Play")) }),
];

export const TUNE = [tempo(0, 600), note(0, 1), control(0.5, 1, 100), note(1, 2, 64, 90, 2)];
const tone = wav(Array.from({ length: 400 }, (_, frame) => Math.sin(frame) / 4));

export const PROJECT = writeProject(
  [...sounds, link("Songs", "WorkUnit", 'PersistMode="Reference"')],
  {
    values: { VolumeThreshold: -60, GlobalVoiceInstancesLimit: 64 },
    files: {
      "Busses/Mixer.wwu": workUnit("Mixer", [buses]),
      "Containers/Songs.wwu": workUnit("Songs", [music], "Nested"),
      "Events/Events.wwu": workUnit("Events", events),
      "Shared/Shared.wwu": workUnit("Shared", [...syncs, ...shared]),
      "Originals/SFX/tone.wav": tone,
      "Originals/SFX/tune.mid": midiFile(4, ...TUNE),
      "Originals/Voices/English(US)/line.wav": tone,
      "Originals/Voices/French/line.wav": tone,
      "Originals/Plugins/Wwise Convolution Reverb/hall.wav": tone,
    },
  },
);

/** One plug-in, with all its settings written out. An effect is also rendered into a sound. */
export const PLUGIN_PROJECTS = pluginDefinitions.map(({ name, role, pluginType, fields }) => {
  const numbers = Object.entries(fields).filter(([, field]) => !Array.isArray(field.default));
  const values = Object.fromEntries(numbers.map(([key]) => [authoredName(name, key), ""]));
  const tag = role === "source" ? "SourcePlugin" : "Effect";
  const instance = plugin(tag, "it", pluginType >>> 16, { values });
  const slots = (Render: boolean) => ({ Effects: [slot(`${Render}`, "it", { Render })] });
  const objects =
    role === "source"
      ? [sound("live", { children: [instance] }), event("Play", "live")]
      : [
          instance,
          sound("live", { lists: slots(false) }),
          sound("rendered", { lists: slots(true) }),
          event("Play", "live", "rendered"),
        ];
  return writeProject(objects, { files: { "Originals/SFX/tone.wav": tone } });
});
