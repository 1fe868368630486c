import type { CurvePoint } from "../../../model/values.ts";
import { needsDownmix, stereoMatrix } from "../../media/channels.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { typedPoints } from "../objects/curves.ts";
import type { Original } from "./original.ts";
import type { Recipe } from "./recipe.ts";
import { channelMatrix } from "./source-recipe.ts";

const DECIBELS_A_POLE = 6;

function drawnCurve(reverb: Authored, name: string): CurvePoint[] | undefined {
  const entry = reverb.named("PluginData/ConvolutionData/CurveList/CurveInfo", name);
  const [points] =
    entry && reverb.flag(`${name}Automate`) ? reverb.inner("Curve", entry).map(typedPoints) : [];
  return points?.length ? points : undefined;
}

function matrixOf(reverb: Authored, { layout }: Original): number[][] | undefined {
  const choice = reverb.choice("IRChannelSelect", ["both", "mix", 0, 1, "both"] as const);
  if (choice === "mix") return channelMatrix(layout, "mono", reverb.number("IRLRMix"));
  if (choice !== "both" && layout.length > 1)
    return [layout.map((_, index) => Number(index === choice))];
  return needsDownmix(layout) ? stereoMatrix(layout) : undefined;
}

/** What a Convolution Reverb's settings do to its impulse response. */
export function impulseRecipe(reverb: Authored, original: Original): Recipe {
  const { sampleRate, frames: length, channels } = original.shape;
  const frameAt = (name: string): number =>
    Math.round(Math.max(reverb.number(name), 0) * sampleRate);
  const start = Math.min(frameAt("IRConvolutionStart"), length - 1);
  const end = Math.max(start + 1, Math.min(frameAt("IRConvolutionStop") || length, length));
  const level = drawnCurve(reverb, "IRLevel") ?? [{ x: 0, y: 0, shape: "constant" }];
  const lowPass = drawnCurve(reverb, "IRLPF");
  if (drawnCurve(reverb, "IRGraphicEQ")?.some(({ y }) => y !== 0)) {
    ignore(reverb, "the graphic EQ on its impulse response");
  }
  const matrix = matrixOf(reverb, original);
  return {
    trim: { start, end },
    matrix,
    removesDc: true,
    level: level.map((point) => ({ ...point, y: point.y + reverb.number("IRLevel") })),
    lowPass: lowPass && { points: lowPass, poles: reverb.number("IRLPFSlope") / DECIBELS_A_POLE },
    effects: [],
    frames: end - start,
    sampleRate,
    bits: 32,
    loudness: { momentary: false, offset: 0 },
    shape: {
      codec: "float32",
      channels: matrix?.length ?? channels,
      // The reverb resamples a response to the engine's rate, and so stretches this one.
      sampleRate: Math.round((sampleRate * 100) / reverb.number("IRStretch")),
      frames: end - start,
      loop: null,
      markers: [],
    },
  };
}
