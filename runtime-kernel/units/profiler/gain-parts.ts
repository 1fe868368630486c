import { isBus } from "../../engine/index.ts";
import type { Bus, Holder, Live, SyncRecord, Voice } from "../../engine/index.ts";
import type { GainPart } from "../../link/profiler/reports.ts";
import type { RtpcSettings } from "../../link/syncs/rtpc.ts";
import { duckOf } from "../mixing/ducking.ts";
import { curveAt } from "../modifiers/curve.ts";
import { objectOf } from "./objects.ts";
import { stageSharesOf } from "./stage-shares.ts";

type Level = NonNullable<GainPart["property"]>;

/** Less than this, in dB, is rounding. */
const NEGLIGIBLE = 1e-6;
/** The engine's floor, which keeps every term finite. */
const SILENCE = -200;

const SOURCES: Record<string, GainPart["source"]> = {
  parameter: "parameter",
  modulator: "modulator",
  stateGroup: "state",
  switchGroup: "switch",
};

export function totalOf(parts: GainPart[]): number {
  return parts.reduce((total, { decibels }) => total + decibels, 0);
}

function part(source: GainPart["source"], decibels: number, rest?: Partial<GainPart>): GainPart {
  return { source, decibels: Math.max(decibels, SILENCE), ...rest };
}

/** The steps by which `engine.value` reaches one holder's share. */
function partsOf(holder: Holder, property: Level, subject: Voice | Bus): GainPart[] {
  const { engine } = subject;
  const on = objectOf(holder);
  let value = (holder as Record<string, number | undefined>)[property] ?? 0;
  const parts = [part("authored", value, { on, property })];
  for (const modifier of holder.modifiers ?? []) {
    if (modifier.property !== property) continue;
    const { input, group } = modifier as { input?: SyncRecord; group?: SyncRecord };
    const sync = input ?? group;
    const next = modifier.unit.modify(modifier as never, value, subject, holder);
    const source = sync ? SOURCES[sync.kind] : "random";
    parts.push(part(source, next - value || 0, { on, property, input: sync?.id }));
    value = next;
  }
  const ducked = on.kind === "bus" ? duckOf(engine, on.id, property) : 0;
  const offset = engine.value(holder, property, subject) - value - ducked;
  return [
    ...parts,
    part("ducking", ducked, { on, property }),
    part("offset", offset || 0, { on, property }),
  ];
}

/** A modulator on a voice's volume scales its samples, so it is no part of the property. */
function modulatedParts(holder: Holder, voice: Voice): GainPart[] {
  return (holder.modifiers ?? []).flatMap((modifier) => {
    const rtpc = modifier as unknown as Live<RtpcSettings>;
    const { property, input, accumulation } = rtpc;
    if (property !== "volume" || input?.kind !== "modulator" || accumulation) return [];
    const decibels = curveAt(rtpc, voice.engine.read(input, voice));
    return part("modulator", decibels, { on: objectOf(holder), property, input: input.id });
  });
}

function outputParts(holder: Holder, subject: Voice | Bus): GainPart[] {
  const parts = partsOf(holder, "outputBusVolume", subject);
  return [...parts, part("position", stageSharesOf(subject).position)];
}

/** Call it only for a voice that has been updated: before that it would draw random numbers. */
export function gainParts(voice: Voice): GainPart[] {
  const { engine, outlet } = voice;
  const shares = voice.holders.flatMap((holder) => [
    ...partsOf(holder, "volume", voice),
    ...partsOf(holder, "makeUpGain", voice),
  ]);
  const parts = [
    ...shares,
    part("levelling", stageSharesOf(voice).levelling),
    ...voice.holders.flatMap((holder) => modulatedParts(holder, voice)),
    ...outputParts(voice.node, voice),
    part("fade", voice.isSilent ? 0 : 20 * Math.log10(voice.gainAt(engine.now))),
  ];
  for (let bus = outlet.dry.destination; isBus(bus); bus = bus.outlet.dry.destination) {
    parts.push(...partsOf(bus.record, "busVolume", bus), ...outputParts(bus.record, bus));
  }
  return parts.filter(({ decibels }) => Math.abs(decibels) > NEGLIGIBLE);
}
