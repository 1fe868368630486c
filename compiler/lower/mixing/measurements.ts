import type { Media, Recording } from "../../model/media.ts";
import type { Node, Source } from "../../model/nodes.ts";
import { propertiesReaching, storedValue } from "../../model/properties.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, type Reference } from "../code/call.ts";
import type { Call, Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { listOf } from "../code/values.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";
import { lowerMedia, mediaFor } from "../sources/media.ts";

/** In LUFS: Wwise's default, for media that stores no gain. */
const LOUDNESS_TARGET = -23;
/** @inferred */
const ENVELOPE_STEP_SECONDS = 0.05;
/** @inferred */
const MAX_ENVELOPE_STEPS = 200;
const ENVELOPE_FLOOR_DECIBELS = -96;

/** Every media that a sound or music track can play, in every language. */
function mediaOf(lowering: Lowering, leaf: Node): Media[] {
  const { languages } = lowering.title;
  const sourcesIn = (language?: string): (Source | undefined)[] => {
    if (leaf.kind === "musicTrack") return leaf.clips.map(({ source }) => source);
    if (leaf.kind !== "sound") return [];
    return [new Map(Object.entries(leaf.sourceByLanguage ?? {})).get(language!) ?? leaf.source];
  };
  const media = (languages.length ? languages : [undefined]).flatMap((language) =>
    sourcesIn(language).flatMap((source) =>
      source?.kind === "media" ? (mediaFor(lowering, source.media, language) ?? []) : [],
    ),
  );
  return [...new Set(media)];
}

type Measurements<Value> = (readonly [Declaration<Kernel.SourceLink>, Value])[];

/** A feature that lists one measurement of each of a leaf's media, made once all is lowered. */
function measuredFeature<Value>(
  lowering: Lowering,
  leaf: Node,
  role: string,
  measure: (media: Media) => Promise<Value>,
  construct: (measured: Measurements<Value>) => Call<Kernel.Feature>,
): Reference<Kernel.Feature> | undefined {
  const all = mediaOf(lowering, leaf).map((media) => [media, lowerMedia(lowering, media)] as const);
  if (!all.length) return undefined;
  return lowering.declareDeferred(
    lowering.headOf(role, "Feature", placeOf("node", leaf)),
    async () => {
      const measured: Measurements<Value> = [];
      for (const [media, source] of all) measured.push([source, await measure(media)]);
      return measured;
    },
    construct,
  );
}

/** Wwise measured the original, against the authored target, so its figure comes first. */
async function loudnessGainOf(lowering: Lowering, { id, language, audio }: Media): Promise<number> {
  const stored = audio.shape.gains?.loudness;
  if (stored !== undefined) return stored;
  const loudness = await lowering.memo(`loudness:${id}:${language}`, () => audio.loudness());
  return loudness === null ? 0 : LOUDNESS_TARGET - loudness;
}

function downmixGainOf({ audio }: Media): number {
  return audio.shape.gains?.downmix ?? 0;
}

/** Each media's downmix gain, and its loudness gain where normalisation is on. */
export function lowerNormalisation(
  lowering: Lowering,
  leaf: Node,
): Reference<Kernel.Feature> | undefined {
  const normalises = lowering.overrider(leaf, "normalisesLoudness")?.normalisesLoudness;
  if (!normalises && !mediaOf(lowering, leaf).some(downmixGainOf)) return undefined;
  const gainOf = async (media: Media): Promise<number> => {
    const loudness = normalises ? await loudnessGainOf(lowering, media) : 0;
    return Number((loudness + downmixGainOf(media)).toFixed(2));
  };
  return measuredFeature(lowering, leaf, "normalisation", gainOf, (gains) =>
    call("normalisation", { gains }),
  );
}

/** The RMS level of each equal part, in whole dB under the loudest. */
async function envelopeOf(audio: Recording): Promise<number[]> {
  const { sampleRate, channels } = await audio.decode();
  const frames = channels[0].length;
  const steps = Math.min(
    Math.ceil(frames / sampleRate / ENVELOPE_STEP_SECONDS),
    MAX_ENVELOPE_STEPS,
  );
  const energies = Array<number>(steps).fill(0);
  for (const samples of channels) {
    for (let at = 0; at < frames; at++)
      energies[Math.floor((at * steps) / frames)] += samples[at] ** 2;
  }
  const peak = Math.max(...energies) || 1;
  return energies.map((energy) =>
    Math.max(Math.round(10 * Math.log10(energy / peak)), ENVELOPE_FLOOR_DECIBELS),
  );
}

export function lowerHdrEnvelope(
  lowering: Lowering,
  leaf: Node,
): Reference<Kernel.Feature> | undefined {
  const owner = lowering.overrider(leaf, "tracksHdrEnvelope");
  if (!owner?.tracksHdrEnvelope) return undefined;
  const measure = ({ audio }: Media): Promise<number[]> => envelopeOf(audio);
  const hdrActiveRange = storedValue(owner, "hdrActiveRange");
  const modifiers = listOf(
    lowerModifiers(lowering, owner, propertiesReaching("hdrVoice"), placeOf("node", owner)),
  );
  return measuredFeature(lowering, leaf, "hdrEnvelope", measure, (envelopes) =>
    call("hdrEnvelope", { envelopes, hdrActiveRange, modifiers }),
  );
}
