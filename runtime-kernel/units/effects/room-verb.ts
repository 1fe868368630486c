import type { Engine } from "../../engine/index.ts";
import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { RoomVerbSettings } from "../../link/effects/room-verb.ts";
import { wholeFrames } from "../dsp/delay-line.ts";
import { Diffuser } from "../dsp/diffuser.ts";
import { EarlyReflections, earlyTaps } from "../dsp/early-reflections.ts";
import { LateReverb } from "../dsp/late-reverb.ts";
import { biquadSimd } from "../dsp/loops/biquad.ts";
import { ROOM_VERB_LOOPS } from "../dsp/loops/room-verb.ts";
import { blendBlock, BLOCK, copyBlock, downmix, SideBlend } from "../dsp/mix.ts";
import { NamedFilter } from "../dsp/named-filter.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { commonParts, dryRun, rehearse, type Steps } from "../dsp/rehearsal.ts";
import { remadeOnChange } from "../dsp/remade.ts";
import { ReverbUnit } from "../dsp/reverb-unit.ts";
import { entryDelays, lineLengths } from "../dsp/room-lengths.ts";
import { Smoother } from "../dsp/smoother.ts";
import { placeOf, Workspace } from "../dsp/workspace.ts";

const TONE = {
  types: ["lowShelf", "peaking", "highShelf"] as const,
  gain: 32,
  minQ: 0.1,
  maxQ: 10,
};
const POSITIONS = ["off", "early", "reverb", "both"] as const;

/** Keeps the power of unlike sides. Each side's own share rises evenly with the width. */
function setWidth(blend: SideBlend, degrees: number): void {
  const own = 1 - (1 - Math.SQRT1_2) * (1 - clamp(degrees, 0, 180) / 180);
  const other = Math.sqrt(1 - own * own);
  blend.set(own, other, other, own);
}

function createReverb(context: PluginContext, initial: RoomVerbSettings): Effect<RoomVerbSettings> {
  const { sampleRate, channels: channelCount } = context;
  const pattern = Math.round(clamp(initial.earlyPattern, 0, 30));
  const roomScale = 2 ** (clamp(initial.roomSize, -100, 100) / 100);
  const taps = earlyTaps(sampleRate, pattern, roomScale);
  const units = Math.round(clamp(initial.quality, 2, 16));
  const density = clamp(initial.density, 0, 100) / 100;
  const shape = clamp(initial.roomShape, 0, 100) / 100;
  const room = {
    entries: entryDelays(sampleRate, units),
    lengths: lineLengths(sampleRate, units, density, shape),
  };
  const size = EarlyReflections.floatsFor(taps) + LateReverb.floatsFor(sampleRate, room);
  const space = new Workspace(context, ROOM_VERB_LOOPS, size + 2 * (1 + channelCount) * BLOCK);
  const reflections = new EarlyReflections(space, taps);
  const reverb = new LateReverb(space, sampleRate, room);
  const longestPreDelay = context.isFixed?.("preDelay") ? clamp(initial.preDelay, 0, 1000) : 1000;
  const preDelay = new PreDelay(sampleRate, 1, Math.ceil((longestPreDelay * sampleRate) / 1000));
  const width = new SideBlend(sampleRate);
  const dryGain = new Smoother(sampleRate);
  const earlyGain = new Smoother(sampleRate);
  const lateGain = new Smoother(sampleRate);
  const simd = biquadSimd(context);
  const tones = (["filter1", "filter2", "filter3"] as const).map((name) => ({
    positionKey: `${name}Position` as const,
    early: new NamedFilter(sampleRate, 1, name, TONE, simd),
    late: new NamedFilter(sampleRate, 1, name, TONE, simd),
  }));
  const earlyFeed = space.blocks(1);
  const lateFeed = space.blocks(1);
  const wet = space.blocks(channelCount);
  const late = space.blocks(channelCount);
  let decayFrames = 0;

  function update(settings: RoomVerbSettings): void {
    const decayTime = clamp(settings.decayTime, 0.2, 10);
    decayFrames = wholeFrames(decayTime, sampleRate);
    reverb.set(
      decayTime,
      clamp(settings.hfDamping, 0.5, 10),
      clamp(settings.diffusion, 0, 100) / 100,
    );
    preDelay.set(wholeFrames(settings.preDelay / 1000, sampleRate));
    setWidth(width, settings.stereoWidth);
    dryGain.set(levelToGain(settings.dryLevel, -96.3, 0));
    // Both parts are fed the channels' mean, where Wwise feeds their sum.
    const earlyLevel = isOn(settings.earlyOn) ? levelToGain(settings.earlyLevel, -96.3, 0) : 0;
    earlyGain.set(channelCount * earlyLevel);
    lateGain.set(channelCount * reverb.gain * levelToGain(settings.reverbLevel, -96.3, 0));
    for (const tone of tones) {
      const position = choose(settings[tone.positionKey] ?? "off", POSITIONS);
      const on = isOn(settings.toneOn) && position !== "off";
      tone.early.update(settings, on && position !== "reverb");
      tone.late.update(settings, on && position !== "early");
    }
  }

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
      preDelay.process(lateFeed, frames);
      reverb.process(lateFeed[0], late, frames);

      blendBlock(wet, earlyGain, late, lateGain, frames);
      width.process(wet, frames);
      blendBlock(channels, dryGain, wet, undefined, frames);
    },
    // Wwise ends the tail here, whatever is left of it.
    tail: () => preDelay.tail() + decayFrames,
    end: space.end,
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

const SMALLEST: RoomVerbSettings = {
  decayTime: 1,
  hfDamping: 2,
  diffusion: 100,
  stereoWidth: 180,
  dryLevel: 0,
  earlyLevel: 0,
  reverbLevel: 0,
  earlyOn: true,
  earlyPattern: 0,
  preDelay: 1,
  roomSize: -100,
  density: 0,
  roomShape: 100,
  quality: 2,
  toneOn: false,
};

function* rehearsal(context: PluginContext): Steps {
  const { sampleRate } = context;
  const space = yield* commonParts(context, ROOM_VERB_LOOPS);
  const sides = space.blocks(2);
  const taps = earlyTaps(sampleRate, 0, 0.5);
  yield;
  yield new EarlyReflections(space, taps).process(sides[0], sides, BLOCK);
  const room = { entries: entryDelays(sampleRate, 2), lengths: lineLengths(sampleRate, 2, 0, 1) };
  yield;
  const unit = new ReverbUnit(space, sampleRate, room.lengths[0]);
  yield unit.setDecay(1, 2);
  yield unit.process(placeOf(sides[0]), placeOf(sides[1]), BLOCK);
  const diffuser = new Diffuser(space, sampleRate);
  yield diffuser.set(1);
  yield diffuser.process(sides[0], BLOCK);
  const reverb = new LateReverb(space, sampleRate, room);
  yield reverb.set(1, 2, 1);
  yield reverb.process(sides[0], sides, BLOCK);
  const simd = biquadSimd(context);
  yield;
  const tone = new NamedFilter(sampleRate, 1, "filter1", TONE, simd);
  yield tone.update({ filter1Type: "peaking", filter1Gain: 1 }, true);
  yield tone.process([sides[0]], BLOCK);
  yield space.end();
  yield setWidth(new SideBlend(sampleRate), 90);
  yield downmix(sides, new Float32Array(BLOCK), BLOCK);
  yield LateReverb.floatsFor(sampleRate, room) + EarlyReflections.floatsFor(taps);
  yield* dryRun(createReverb(context, SMALLEST), 1);
  // Rooms grow, so that memory is first touched a little at a time.
  for (let quality = 2; quality <= 10; quality++) {
    const grown = { ...SMALLEST, quality, density: 10 * quality, roomSize: 10 * quality - 100 };
    yield* dryRun(createEffect(context, grown), 2);
  }
}

export function command(engine: Engine): void {
  rehearse(engine, rehearsal);
}

export const widening = "room";
