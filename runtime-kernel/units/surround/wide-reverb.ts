import type { Effect } from "../../engine/plugin.ts";
import { BACK_LEFT, CENTRE, downmixGain, LFE, SIDE_LEFT } from "../../link/speakers.ts";
import { STANDARD_SPEAKERS } from "../../link/speakers.ts";
import { createBlock } from "../dsp/mix.ts";
import { choose, clamp, isOn, levelToGain } from "../dsp/numbers.ts";
import { PreDelay } from "../dsp/pre-delay.ts";
import { Smoother } from "../dsp/smoother.ts";
import type { Layout } from "./layout.ts";
import type { Create, Settings } from "./wide-settings.ts";

export type ReverbKind = "room" | "matrix" | "convolution" | "echo";

/**
 * Each further pair of speakers has the tail this much later, in milliseconds, which makes it unlike
 * the pair before.
 * @inferred
 */
const PAIR_DELAY_MS = 13;
const LONGEST_DELAY_SECONDS = 0.25;
const STEREO = STANDARD_SPEAKERS[2];
const ECHO_INPUTS = ["side", "center", "sideAndCenter", "none"];
const SILENT = -Infinity;

/** A wet stereo signal, and where it goes. Levels are gains. */
interface Share {
  /** For the stereo effect that makes it. */
  settings: Settings;
  front: number;
  rear: number;
  centre: number;
  lfe: number;
  /** In milliseconds: of the sides, and of the backs behind those. */
  sideDelay: number;
  backDelay: number;
}

const gainOf = (level: number): number => levelToGain(level, -96.3, 24);

/**
 * With every level at 0 dB, the speakers together have the power that the two of stereo would.
 * @inferred
 */
function sharesOf(kind: ReverbKind, given: Settings, layout: Layout): Share[] {
  const settings = { ...given, dryLevel: SILENT, frontLevel: 0 };
  const rearPairs = +layout.has(SIDE_LEFT) + +layout.has(BACK_LEFT);
  const each = Math.sqrt(2 / (2 + 2 * rearPairs + +layout.has(CENTRE)));
  const tail = {
    settings,
    front: each * (rearPairs || kind === "convolution" ? gainOf(given.frontLevel) : 1),
    rear: each * gainOf(given.rearLevel),
    centre: each * gainOf(given.centerLevel),
    lfe: each * (kind === "matrix" ? +isOn(given.processLfe) : gainOf(given.lfeLevel)),
    sideDelay: kind === "convolution" ? given.rearDelay : PAIR_DELAY_MS,
    backDelay: PAIR_DELAY_MS,
  };
  const inPairs = { centre: 0, lfe: 0, sideDelay: given.earlyRearDelay, backDelay: 0 };
  if (kind === "echo") {
    const rear = rearPairs && (1 + clamp(given.frontRearBalance / 100, -1, 1)) / 2;
    const fed = { ...settings, leftInput: "side", rightInput: "side" };
    return [
      {
        ...inPairs,
        settings: fed,
        front: Math.sqrt(1 - rear),
        rear: Math.sqrt(rear / (rearPairs || 1)),
      },
    ];
  }
  if (kind !== "room") return [tail];
  const early = Math.sqrt(1 / (1 + rearPairs));
  return [
    { ...tail, settings: { ...settings, earlyOn: false } },
    { ...inPairs, settings: { ...settings, reverbLevel: SILENT }, front: early, rear: early },
  ];
}

/** The gain of one speaker's channel in one side of the stereo effect's input. */
function feedGain(kind: ReverbKind, settings: Settings, speaker: number, side: number): number {
  if (kind === "echo") {
    const input = choose(side ? settings.rightInput : settings.leftInput, ECHO_INPUTS);
    if (speaker === CENTRE)
      return input === "center" ? 1 : input === "sideAndCenter" ? Math.SQRT1_2 : 0;
    return +(speaker === side && input.startsWith("side"));
  }
  if (speaker === LFE) {
    return (
      Math.SQRT1_2 *
      (kind === "matrix" ? +isOn(settings.processLfe) : gainOf(settings.lfeInputLevel))
    );
  }
  return (
    downmixGain(speaker, side, STEREO) *
    (speaker === CENTRE ? gainOf(settings.centerInputLevel) : 1)
  );
}

/** Adds one buffer to another, at a gain that follows its changes smoothly. */
class Path {
  readonly gain: Smoother;
  readonly #scaled = createBlock(1);

  constructor(sampleRate: number) {
    this.gain = new Smoother(sampleRate);
  }

  add(from: Float32Array, to: Float32Array, frames: number): void {
    const [scaled] = this.#scaled;
    for (let at = 0; at < frames; at++) scaled[at] = from[at];
    this.gain.scale(this.#scaled, frames);
    for (let at = 0; at < frames; at++) to[at] += scaled[at];
  }
}

/** Runs a stereo effect on the input's downmix, and spreads what is wet of it over the speakers. */
export function wideReverb(
  kind: ReverbKind,
  create: Create,
  initial: Settings,
  layout: Layout,
  sampleRate: number,
  isAux: boolean,
): Effect<Settings> {
  const { speakers } = layout;
  const pathsOf = (): Path[][] => speakers.map(() => STEREO.map(() => new Path(sampleRate)));
  const delayOf = (): PreDelay =>
    new PreDelay(sampleRate, 2, Math.ceil(LONGEST_DELAY_SECONDS * sampleRate));
  const framesOf = (milliseconds: number): number =>
    Math.round((clamp(milliseconds, 0, 200) * sampleRate) / 1000);
  const feeds = pathsOf();
  const dryGains = speakers.map(() => new Smoother(sampleRate));
  const parts = sharesOf(kind, initial, layout).map(({ settings }) => ({
    effect: create(2, settings),
    outputs: pathsOf(),
    toSides: delayOf(),
    toBacks: delayOf(),
  }));
  const feed = createBlock(2);
  const wet = createBlock(2);
  const one: Float32Array[] = [];

  function setGains(settings: Settings, shares: Share[]): void {
    for (const [index, speaker] of speakers.entries()) {
      const isSkipped = speaker === LFE && !isOn(settings.processLfe);
      dryGains[index].set(
        isSkipped ? +!isAux : levelToGain(settings.dryLevel, kind === "echo" ? -96 : -96.3, 24),
      );
      for (const side of STEREO) {
        feeds[index][side].gain.set(feedGain(kind, settings, speaker, side));
        for (const [part, { front, rear, centre, lfe }] of shares.entries()) {
          const isMiddle = speaker === CENTRE || speaker === LFE;
          const paired = (speaker & 1) === side ? (speaker < CENTRE ? front : rear) : 0;
          parts[part].outputs[index][side].gain.set(
            isMiddle ? Math.SQRT1_2 * (speaker === LFE ? lfe : centre) : paired,
          );
        }
      }
    }
    for (const [part, { sideDelay, backDelay }] of shares.entries()) {
      parts[part].toSides.set(framesOf(sideDelay));
      parts[part].toBacks.set(framesOf(backDelay));
    }
  }

  /** Adds `wet` to those of the speakers that are numbered from `first` up to `end`. */
  function spread(
    outputs: Path[][],
    channels: Float32Array[],
    frames: number,
    first: number,
    end: number,
  ): void {
    for (let index = 0; index < speakers.length; index++) {
      if (speakers[index] < first || speakers[index] >= end) continue;
      const to = channels[layout.channels[speakers[index]]];
      for (let side = 0; side < 2; side++) outputs[index][side].add(wet[side], to, frames);
    }
  }

  setGains(initial, sharesOf(kind, initial, layout));
  return {
    update(settings): void {
      const shares = sharesOf(kind, settings, layout);
      setGains(settings, shares);
      for (const [part, share] of shares.entries()) parts[part].effect.update(share.settings);
    },
    process(channels, frames): void {
      for (const side of feed) side.fill(0);
      for (let index = 0; index < speakers.length; index++) {
        one[0] = channels[layout.channels[speakers[index]]];
        for (let side = 0; side < 2; side++) feeds[index][side].add(one[0], feed[side], frames);
        dryGains[index].scale(one, frames);
      }
      for (const { effect, outputs, toSides, toBacks } of parts) {
        for (let side = 0; side < 2; side++) wet[side].set(feed[side]);
        effect.process(wet, frames);
        spread(outputs, channels, frames, 0, BACK_LEFT);
        toSides.process(wet, frames);
        spread(outputs, channels, frames, SIDE_LEFT, Infinity);
        toBacks.process(wet, frames);
        spread(outputs, channels, frames, BACK_LEFT, SIDE_LEFT);
      }
    },
    tail: () =>
      Math.max(
        ...parts.map(
          ({ effect, toSides, toBacks }) => effect.tail() + toSides.tail() + toBacks.tail(),
        ),
      ),
    end: () => parts.forEach(({ effect }) => effect.end?.()),
  };
}
