import { inputError } from "../../../model/diagnostics.ts";
import type { MediaShape } from "../../../model/media.ts";
import { stemOf } from "../../input/file.ts";
import { needsDownmix, stereoMatrix, type ChannelLayout } from "../../media/channels.ts";
import { MAX_SAMPLES } from "../../media/index.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { overrider } from "../objects/mixing.ts";
import type { Original } from "./original.ts";
import type { Recipe } from "./recipe.ts";
import { editsOf } from "./source-edits.ts";

const CHANNELS = ["mono", "stereo", "monoDrop", "stereoDrop"] as const;
/** `SampleRate` values below this stand for "As Input" and the automatic choices. */
const LOWEST_RATE = 100;
const DOWNMIX_DECIBELS = 10 * Math.log10(2);
const USUAL_LOUDNESS = -23;
const [DETECTED_MARKERS, MANUAL_MARKERS] = [1, 2];

/** What the effects that are rendered into a source do to its length. */
export type Rendering = Pick<Recipe, "effects"> & { lengthen(frames: number): number };

export function conversionOf(object: Authored): Authored | undefined {
  const owner = overrider(object, "OverrideConversion");
  return owner.reference("Conversion") ?? object.project.settings.targets("DefaultConversion")[0];
}

/** `mix` is the L-R Mix, from -100 for the left alone to 100. */
export function channelMatrix(
  layout: ChannelLayout,
  mode: (typeof CHANNELS)[number] | undefined,
  mix: number,
): number[][] | undefined {
  const only = (channel: number): number[] => layout.map((_, index) => Number(index === channel));
  const right = (mix + 100) / 200;
  if (layout.length === 1 && !needsDownmix(layout)) {
    return mode?.startsWith("stereo") ? [[Math.sqrt(1 - right)], [Math.sqrt(right)]] : undefined;
  }
  if (mode === "monoDrop") return [only(0)];
  if (mode === "stereoDrop") return [only(0), only(1)];
  if (mode === "mono") return [layout.map((each) => each.left * (1 - right) + each.right * right)];
  return needsDownmix(layout) ? stereoMatrix(layout) : undefined;
}

/** Wwise's automatic rates only save space, which the codec does here. No rate is ever raised. */
function rateOf(conversion: Authored | undefined, own: number): number {
  const chosen = conversion?.number("SampleRate") ?? 0;
  const rate = chosen < LOWEST_RATE ? conversion?.number("MaxSampleRate") : chosen;
  if (rate && rate < LOWEST_RATE) {
    conversion!.refuse("MaxSampleRate", `${rate}`, `which is below ${LOWEST_RATE} Hz`);
  }
  return Math.min(own, Math.round(rate || own));
}

function markersOf(source: Authored, { shape }: Original): MediaShape["markers"] {
  const mode = source.number("MarkerInputMode");
  if (mode !== MANUAL_MARKERS && mode !== DETECTED_MARKERS) return shape.markers;
  const markers = source.list("Markers", "PluginInnerObjectList/List/PluginInnerObject");
  if (mode === DETECTED_MARKERS && !markers.length) ignore(source, "markers at its transients");
  return markers
    .map((each) => ({
      frame: Math.round(each.number("Time") * shape.sampleRate),
      label: each.text("Label"),
    }))
    .sort((a, b) => a.frame - b.frame);
}

export function matrixOf(source: Authored, { layout }: Original): number[][] | undefined {
  const conversion = conversionOf(source);
  const isKept = layout.length === 1 && !conversion?.flag("AllowChannelUpmix");
  const mode = conversion && !isKept ? CHANNELS[conversion.number("Channels")] : undefined;
  return channelMatrix(layout, mode, conversion?.number("LRMix") ?? 0);
}

/** `offset` is a gain in dB that plays with the media, as the gain of a downmix does. */
export function sourceRecipe(
  source: Authored,
  original: Original,
  rendering: Rendering,
  offset: number,
): Recipe {
  const conversion = conversionOf(source);
  const { loop, ...edits } = editsOf(source, original);
  const { start, end } = edits.trim;
  const matrix = matrixOf(source, original);
  const frames = rendering.lengthen(end - start);
  const sampleRate = rateOf(conversion, original.shape.sampleRate);
  const scaled = (frame: number): number =>
    Math.round((frame * sampleRate) / original.shape.sampleRate);
  const named = conversion?.flag("UseFilenameMarker")
    ? [{ frame: start, label: stemOf(original.file.path) }]
    : [];
  const analysed = overrider(source.parent!, "OverrideAnalysis");
  const channels = matrix?.length ?? original.shape.channels;
  const isDownmixed =
    original.shape.channels > 1 && CHANNELS[conversion?.number("Channels") ?? -1] === "mono";
  if (frames * channels > MAX_SAMPLES) {
    const cause = `${source.parent!.label} has ${frames * channels} samples with its rendered effects, and the limit is ${MAX_SAMPLES}.`;
    throw inputError("ERR_INPUT_LIMIT", source.file.shown, cause, "Render fewer of them.");
  }
  const gain = offset + (isDownmixed ? DOWNMIX_DECIBELS : 0);
  if (source.flag("ChannelConfigOverride") && original.shape.channels > 2) {
    ignore(source, "its own choice of what its channels are");
  }
  return {
    ...edits,
    matrix,
    wide: !CHANNELS[conversion?.number("Channels") ?? -1] && matrix ? original.layout : undefined,
    removesDc: conversion?.flag("RemoveDCOffset"),
    effects: rendering.effects,
    frames,
    sampleRate,
    bits: 16,
    loudness: {
      momentary: analysed.flag("LoudnessNormalizationType"),
      offset: analysed.number("LoudnessNormalizationTarget") - USUAL_LOUDNESS,
    },
    shape: {
      codec: "pcm16",
      channels,
      sampleRate,
      frames: Math.max(1, scaled(frames)),
      loop: loop && { start: scaled(loop.start), end: scaled(loop.end) },
      markers: [...named, ...markersOf(source, original)]
        .filter(({ frame }) => frame >= start && frame <= end)
        .map(({ frame, label }) => ({ frame: scaled(frame - start), label })),
      ...(gain !== 0 && { gains: { downmix: gain } }),
    },
  };
}
