import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { RoomVerbSettings } from "../../link/effects/room-verb.ts";
import { Biquad } from "../dsp/biquad.ts";
import { Diffuser } from "../dsp/diffuser.ts";
import { EarlyReflections } from "../dsp/early-reflections.ts";
import { FeedbackNetwork } from "../dsp/feedback-network.ts";
import { addBlock, copyBlock, createBlock, downmix, SideBlend } from "../dsp/mix.ts";
import { NamedFilter } from "../dsp/named-filter.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { Smoother } from "../dsp/smoother.ts";

/** Late energy over dry, in dB, at reverb level 0 and a decay time of one second. */
const ROOM_LEVEL = 12;
const DC_CUT_HZ = 40;
/** Covers the ringing of the diffuser. */
const DIFFUSER_SECONDS = 0.15;
const TONE = {
  types: ["lowShelf", "peaking", "highShelf"] as const,
  gain: 32,
  minQ: 0.1,
  maxQ: 10,
};
const POSITIONS = ["off", "early", "reverb", "both"] as const;

/** Density sets the longest line, from 8 to 50 ms. Shape sets the shortest, 0.1 to 0.8 of that. */
function lineDelays({ quality, density, roomShape }: RoomVerbSettings): number[] {
  const count = 4 * Math.ceil(clamp(quality, 2, 16) / 2);
  const longest = 0.008 + (0.042 * clamp(density, 0, 100)) / 100;
  const ratio = 0.1 + (0.7 * clamp(roomShape, 0, 100)) / 100;
  return Array.from({ length: count }, (_, line) => longest * ratio ** (line / (count - 1)));
}

function createReverb(
  { sampleRate, channels: channelCount }: PluginContext,
  initial: RoomVerbSettings,
): Effect<RoomVerbSettings> {
  const pattern = Math.round(clamp(initial.earlyPattern, 0, 30));
  const roomScale = 2 ** (clamp(initial.roomSize, -100, 100) / 100);
  const reflections = new EarlyReflections(sampleRate, channelCount, pattern, roomScale);
  const network = new FeedbackNetwork(sampleRate, lineDelays(initial), ROOM_LEVEL, true);
  const preDelay = new PreDelay(sampleRate, 1, sampleRate);
  const diffuser = new Diffuser(sampleRate);
  const dcCut = new Biquad(sampleRate);
  const width = new SideBlend(sampleRate);
  const dryGain = new Smoother(sampleRate);
  const earlyGain = new Smoother(sampleRate);
  const lateGain = new Smoother(sampleRate);
  const tones = (["filter1", "filter2", "filter3"] as const).map((name) => ({
    positionKey: `${name}Position` as const,
    early: new NamedFilter(sampleRate, 1, name, TONE),
    late: new NamedFilter(sampleRate, 1, name, TONE),
  }));
  const earlyFeed = createBlock(1);
  const lateFeed = createBlock(1);
  const wet = createBlock(channelCount);
  const late = createBlock(2);

  function update(settings: RoomVerbSettings): void {
    network.setDecay(clamp(settings.decayTime, 0.2, 10), clamp(settings.hfDamping, 0.5, 10));
    preDelay.set((settings.preDelay * sampleRate) / 1000);
    diffuser.set(clamp(settings.diffusion, 0, 100) / 100);
    width.setSpread(settings.stereoWidth);
    dryGain.set(levelToGain(settings.dryLevel, -96.3, 0));
    earlyGain.set(isOn(settings.earlyOn) ? levelToGain(settings.earlyLevel, -96.3, 0) : 0);
    lateGain.set(
      levelToGain(settings.reverbLevel, -96.3, 0) * levelToGain(settings.frontLevel, -96.3, 0),
    );
    for (const tone of tones) {
      const position = choose(settings[tone.positionKey] ?? "off", POSITIONS);
      const on = isOn(settings.toneOn) && position !== "off";
      tone.early.update(settings, on && position !== "reverb");
      tone.late.update(settings, on && position !== "early");
    }
  }

  dcCut.set("highPass", DC_CUT_HZ, 0, 1);
  update(initial);
  return {
    update,
    process(channels: Float32Array[], frames: number): void {
      downmix(channels, earlyFeed[0], frames);
      copyBlock(earlyFeed, lateFeed, frames);
      for (const tone of tones) {
        tone.early.process(earlyFeed, frames);
        tone.late.process(lateFeed, frames);
      }
      reflections.process(earlyFeed[0], wet, frames);
      earlyGain.scale(wet, frames);

      dcCut.process(lateFeed[0], frames);
      preDelay.process(lateFeed, frames);
      diffuser.process(lateFeed[0], frames);
      network.process(lateFeed[0], late, frames);
      lateGain.scale(late, frames);

      addBlock(late, wet, frames);
      width.process(wet, frames);
      dryGain.scale(channels, frames);
      addBlock(wet, channels, frames);
    },
    tail(): number {
      let frames = reflections.length + Math.ceil(DIFFUSER_SECONDS * sampleRate) + preDelay.tail();
      for (const tone of tones) frames += Math.max(tone.early.tail(), tone.late.tail());
      return frames + network.tail(lateGain.peak());
    },
  };
}

export function createEffect(
  context: PluginContext,
  initial: RoomVerbSettings,
): Effect<RoomVerbSettings> {
  return remadeOnChange(
    ["earlyPattern", "roomSize", "density", "roomShape", "quality"],
    createReverb,
    context,
    initial,
  );
}
