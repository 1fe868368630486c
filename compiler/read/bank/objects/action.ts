import type { Action, ActionDetail, Reach, Target } from "../../../model/events.ts";
import type { CurveShape, Id, Randomised } from "../../../model/values.ts";
import { NO_OPERATION, PROPERTY_ACTIONS, type ActionName } from "../codes/actions.ts";
import type { Context } from "../context.ts";
import { bit, type Cursor } from "../cursor.ts";
import type { Layout } from "../layout.ts";
import { curveShape } from "../parts/curves.ts";
import { BYPASS_ALL_BIT } from "../parts/routing.ts";
import { stateId } from "../parts/syncs.ts";
import { randomised, readRandomised, readRanges, readValues } from "../parts/values.ts";

const RELATIVE = 2;
const EVERY_SLOT = 0xff;
const FADING = new Set<ActionName | undefined>([
  "play",
  "stop",
  "pause",
  "resume",
  "mute",
  "unmute",
  "setParameter",
  "resetParameter",
  "resetPlaylist",
]);

/** What precedes the fields that differ between kinds of action. */
interface Head {
  type: number;
  scope: Reach["scope"];
  target: Target;
}

function readTarget(cursor: Cursor): Target {
  const id = cursor.u32();
  return { kind: bit(cursor.u8(), 0) ? "bus" : "node", id };
}

function reach({ type, scope, target }: Head, exceptions: Target[] = []): Reach {
  const reachesAll = bit(type, 2) || bit(type, 3);
  return reachesAll ? { scope, exceptions } : { scope, target, exceptions };
}

/** Reads the exceptions, with which an action ends. */
function readReach(cursor: Cursor, head: Head): Reach {
  const exceptions = cursor.list(cursor.varint(), () => readTarget(cursor));
  return reach(head, exceptions);
}

function readChange(cursor: Cursor): { relative: boolean; value: Randomised } {
  return { relative: cursor.u8() === RELATIVE, value: readRandomised(() => cursor.f32()) };
}

function readTransport(
  cursor: Cursor,
  head: Head,
  kind: "stop" | "pause" | "resume",
): ActionDetail {
  const bits = cursor.u8();
  const common = {
    stateTransitions: bit(bits, 1),
    dialogue: bit(bits, 2),
    ...readReach(cursor, head),
  };
  if (kind === "pause") return { kind, delayedResumes: bit(bits, 0), ...common };
  return kind === "resume" ? { kind, master: bit(bits, 0), ...common } : { kind, ...common };
}

function bypassedSlots(name: ActionName, stored: number): (number | "all")[] {
  if (name === "bypassSlot" || name === "resetBypassSlot") return [stored];
  if (name === "bypassAll" || name === "resetBypassAll") return ["all"];
  if (name === "resetEveryBypass") return [...Array(EVERY_SLOT).keys(), "all"];
  const slots = [0, 1, 2, 3].filter((slot) => bit(stored, slot));
  return bit(stored, BYPASS_ALL_BIT) ? [...slots, "all"] : slots;
}

function readDetail(cursor: Cursor, layout: Layout, head: Head, kind: ActionName): ActionDetail {
  const { scope, target } = head;
  switch (kind) {
    case "play": {
      const bank = cursor.u32();
      if (layout.has.bankTypes) cursor.skip(4);
      return bank === 0 ? { kind, node: target.id } : { kind, node: target.id, bank };
    }
    case "stop":
    case "pause":
    case "resume":
      return readTransport(cursor, head, kind);
    case "postEvent":
      return { kind, event: target.id };
    case "trigger":
      return { kind, trigger: target.id, scope };
    case "setState":
      return { kind, group: cursor.u32(), value: stateId(cursor.u32()) };
    case "setSwitch":
      return { kind, group: cursor.u32(), value: cursor.u32() };
    case "setParameter":
    case "resetParameter": {
      const change = { bypassesRamp: cursor.flag(), ...readChange(cursor) };
      readReach(cursor, head);
      return { kind, scope, parameter: target.id, ...change };
    }
    case "break":
    case "releaseEnvelope":
      return { kind, ...reach(head) };
    case "enableStates":
    case "disableStates":
      return { kind, ...reach(head) };
    case "mute":
    case "unmute":
    case "resetPlaylist":
      return { kind, ...readReach(cursor, head) };
    case "seek": {
      const relative = cursor.flag();
      const position = readRandomised(() => cursor.f32() / (relative ? 1 : 1000));
      return { kind, relative, position, snapsToMarker: cursor.flag(), ...readReach(cursor, head) };
    }
    case "setEffect":
    case "resetEffect": {
      const onDevice = cursor.flag();
      const slot = cursor.u8();
      const plugin = cursor.u32();
      cursor.skip(1); // Whether it is a ShareSet.
      const common = { onDevice, ...readReach(cursor, head) };
      if (kind === "setEffect") return { kind, slot, plugin, ...common };
      return { kind, slot: slot === EVERY_SLOT ? "all" : slot, ...common };
    }
    default: {
      const bypassed = cursor.flag();
      const common = { slots: bypassedSlots(kind, cursor.u8()), ...readReach(cursor, head) };
      if (kind.startsWith("reset")) return { kind: "resetBypass", ...common };
      return { kind: "bypassEffect", bypassed, ...common };
    }
  }
}

function readCurveAndDetail(
  cursor: Cursor,
  layout: Layout,
  head: Head,
): { curve: CurveShape } & ActionDetail {
  const code = head.type >> 8;
  const name = layout.actions[code];
  const change = PROPERTY_ACTIONS.find(({ set, reset }) => code === set || code === reset);
  const curve = change || FADING.has(name) ? curveShape(cursor.u8() & 0x1f) : "linear";
  if (name) return { curve, ...readDetail(cursor, layout, head, name) };
  if (!change) {
    cursor.skip(cursor.remaining);
    return { curve, kind: "unknown", type: head.type };
  }
  const amount = readChange(cursor);
  const common = { curve, property: change.property, ...readReach(cursor, head) };
  if (code === change.reset) return { kind: "resetProperty", ...common };
  return { kind: "setProperty", ...amount, ...common };
}

/** Null for an action that does nothing by design. */
export function readAction(cursor: Cursor, context: Context, id: Id): Action | null {
  const type = cursor.u16();
  const head: Head = {
    type,
    scope: bit(type, 0) ? "object" : "global",
    target: readTarget(cursor),
  };
  const values = readValues(cursor, context, context.layout.properties.values);
  const ranges = readRanges(cursor, context, context.layout.properties.values);
  const action = {
    id,
    delay: randomised(values.delay ?? 0, ranges.delay),
    fade: randomised(values.fade ?? 0, ranges.fade),
    probability: values.probability ?? 100,
    ...readCurveAndDetail(cursor, context.layout, head),
  };
  return type >> 8 === NO_OPERATION ? null : action;
}
