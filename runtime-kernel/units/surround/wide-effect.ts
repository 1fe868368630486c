import type { Effect, PluginUnit } from "../../engine/plugin.ts";
import { BACK_LEFT, BACK_RIGHT, CENTRE, LEFT, LFE, RIGHT } from "../../link/speakers.ts";
import { SIDE_LEFT, SIDE_RIGHT } from "../../link/speakers.ts";
import { choose, isOn } from "../dsp/numbers.ts";
import type { Layout } from "./layout.ts";
import { wideReverb } from "./wide-reverb.ts";
import { withDefaults, type Create, type Settings } from "./wide-settings.ts";

const GROUPS = [[LEFT, RIGHT], [CENTRE], [LFE], [BACK_LEFT, BACK_RIGHT], [SIDE_LEFT, SIDE_RIGHT]];

/** The speakers that each input of a Harmonizer or Pitch Shifter takes, by the first of a group. */
const SHIFTED: Record<string, number[] | undefined> = {
  all: undefined,
  center: [CENTRE],
  stereo: [LEFT],
  threeChannels: [LEFT, CENTRE],
  quad: [LEFT, SIDE_LEFT, BACK_LEFT],
  fiveChannels: [LEFT, CENTRE, SIDE_LEFT, BACK_LEFT],
  left: [LEFT],
};
const SPREAD_MODES = ["leftRight", "frontRear", "circular", "random"];

function isProcessed(speaker: number, { processLfe, processCenter }: Settings): boolean {
  return isOn(speaker === LFE ? processLfe : speaker !== CENTRE || processCenter);
}

/** The share of an oscillator's phase spread by which a group as a whole is ahead. */
function phaseShare(speaker: number, spreadMode: unknown): number {
  if (choose(spreadMode as string, SPREAD_MODES) === "frontRear") return +(speaker >= BACK_LEFT);
  return speaker === CENTRE || speaker === LFE ? 0.5 : 0;
}

/** The settings with which the mono or stereo effect serves one group. */
function settingsFor(speaker: number, settings: Settings, kind: Widening): Settings {
  if (kind === "gain" && speaker === LFE) return { ...settings, gain: settings.lfeGain };
  if (kind === "oscillator") {
    const phase =
      settings.phaseOffset + settings.phaseSpread * phaseShare(speaker, settings.spreadMode);
    return { ...settings, phaseOffset: phase > 180 ? phase - 360 : phase };
  }
  if (kind !== "shift") return settings;
  const input = choose(settings.input, Object.keys(SHIFTED));
  if (input === "left" && speaker === LEFT) return settings;
  const isShifted = speaker === LFE || (SHIFTED[input]?.includes(speaker) ?? true);
  return { ...settings, input: "all", wetLevel: isShifted ? settings.wetLevel : -Infinity };
}

type Widening = PluginUnit<object>["widening"];

/** One instance for each group of speakers. */
function inGroups(
  groups: (readonly number[])[],
  create: Create,
  initial: Settings,
  layout: Layout,
  kind: Widening,
): Effect<Settings> {
  const parts = groups.map((speakers) => ({
    speakers,
    buffers: [] as Float32Array[],
    effect: create(speakers.length, settingsFor(speakers[0], initial, kind)),
  }));
  return {
    update(settings): void {
      for (const { speakers, effect } of parts)
        effect.update(settingsFor(speakers[0], settings, kind));
    },
    process(channels, frames): void {
      for (const { speakers, buffers, effect } of parts) {
        for (let at = 0; at < speakers.length; at++)
          buffers[at] = channels[layout.channels[speakers[at]]];
        effect.process(buffers, frames);
      }
    },
    tail: () => Math.max(...parts.map(({ effect }) => effect.tail())),
    end: () => parts.forEach(({ effect }) => effect.end?.()),
  };
}

/** An effect's unit, and what its `createEffect` takes. */
export type WideEffect = [
  PluginUnit<object>,
  ...Parameters<NonNullable<PluginUnit<object>["createEffect"]>>,
];

/** Makes an effect for more than two channels, out of instances that each have one or two. */
export function widen(
  layout: Layout,
  isAux: boolean,
  ...[unit, context, given, response]: WideEffect
): Effect<object> {
  const create: Create = (channels, settings) =>
    unit.createEffect!({ ...context, channels }, settings, response);
  const kind = unit.widening;
  // The game's own effects get their settings as they are, and every channel.
  const complete = (settings: object): Settings =>
    kind ? withDefaults(settings) : (settings as Settings);
  const initial = complete(given);
  const speakers = layout.speakers.filter((speaker) => !kind || isProcessed(speaker, initial));
  const isFilter =
    kind === "convolution" && choose(initial.mode, ["reverb", "filter"]) === "filter";
  const isReverb =
    kind === "room" || kind === "matrix" || kind === "convolution" || kind === "echo";

  let effect: Effect<Settings>;
  if (isReverb && !isFilter && layout.speakers.length > 2) {
    effect = wideReverb(kind, create, initial, layout, context.sampleRate, isAux);
  } else {
    const groups =
      kind === "linked" ? [speakers] : GROUPS.filter(([first]) => speakers.includes(first));
    effect = inGroups(groups, create, initial, layout, kind);
  }
  return { ...effect, update: (settings) => effect.update(complete(settings)) };
}
