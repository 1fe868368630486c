import type { Holder, Live, Subject } from "../../engine/index.ts";
import type { RtpcSettings } from "../../link/syncs/rtpc.ts";
import { accumulate } from "./accumulate.ts";
import { curveAt } from "./curve.ts";

export function modify(
  rtpc: Live<RtpcSettings>,
  value: number,
  subject: Subject,
  holder: Holder,
): number {
  const { input } = rtpc;
  // A bus never reads a voice's values, even for the properties that it adds to that voice.
  const global =
    rtpc.global || (holder.kind === "bus" && input.kind === "parameter" && subject.event);
  const y = curveAt(rtpc, subject.engine.read(input, global ? undefined : subject));
  return rtpc.accumulation ? accumulate(rtpc.accumulation, value, y) : value + y;
}
