import type { Bank } from "../bank.ts";
import { type Bytes, f32, flags, list, u16, u32, u8, varint } from "../bytes.ts";
import { idOf, type Project } from "../project.ts";
import type { Ref, Value } from "../spec/common.ts";
import type { ActionSpec, ReachSpec, TargetSpec } from "../spec/events.ts";
import { shapeId } from "./curves.ts";
import { useShareSet } from "./plugins.ts";
import { asMilliseconds, bundles, FIELD_IDS, withRange } from "./properties.ts";

const SET_CODES = { volume: 0x0a, pitch: 0x08, lowPass: 0x0e, highPass: 0x20, busVolume: 0x0c };
const RESET_CODES = { volume: 0x0b, pitch: 0x09, lowPass: 0x0f, highPass: 0x30, busVolume: 0x0d };
const ALL_SLOTS = 0xff;

interface Target {
  id: number;
  isBus?: boolean;
}

interface Parts {
  type: number;
  target?: Target;
  fields?: Bytes;
}

function resolve(project: Project, target: TargetSpec): Target {
  if (typeof target === "object") return { id: project.bus(target.bus), isBus: true };
  const isBus =
    typeof target === "string" && !project.nodes.has(target) && project.buses.has(target);
  return { id: isBus ? idOf(target) : project.node(target), isBus };
}

const targetBytes = (target?: Target): Bytes => [u32(target?.id), u8(target?.isBus)];

const setting = (value: Value = 0, relative = false): Bytes => [
  u8(relative ? 2 : 1),
  f32(...withRange(value)),
];

function parts(bank: Bank, action: ActionSpec): Parts {
  const { project } = bank;
  const { target: given, exceptions: excepted } = action as ReachSpec;
  const onDevice = "onDevice" in action && action.onDevice;
  const target =
    given === undefined
      ? undefined
      : onDevice
        ? { id: idOf(given as Ref) }
        : resolve(project, given);
  const perObject = (action.scope ?? (target?.isBus ? "global" : "object")) === "object";
  const curve = u8(shapeId(action.curve));
  const exceptions = list(varint, excepted, (exception) =>
    targetBytes(resolve(project, exception)),
  );
  /** The low byte of a type says: one target or all, and globally or on one game object. */
  const reaching = (code: number, fields?: Bytes, object = perObject, reached = target): Parts => ({
    type: (code << 8) | (reached ? 2 : 4) | Number(object),
    target: reached,
    fields,
  });

  switch (action.kind) {
    case "play":
      return reaching(0x04, [curve, u32(idOf(bank.name), 0)], true, {
        id: project.node(action.node as Ref),
      });
    case "postEvent":
      return reaching(0x21, [], true, { id: project.event(action.event) });
    case "trigger":
      return reaching(0x1b, [], perObject, { id: project.trigger(action.trigger) });
    case "setState":
    case "setSwitch": {
      const [kind, type] =
        action.kind === "setState" ? (["state", 0x1204] as const) : (["switch", 0x1901] as const);
      const id = project.value(kind, action.group, action.value);
      return { type, target: { id }, fields: u32(idOf(action.group), id) };
    }
    case "setParameter":
    case "resetParameter": {
      const fields = [
        curve,
        u8(action.bypassesRamp),
        setting(action.value, action.relative),
        exceptions,
      ];
      return reaching(action.kind === "setParameter" ? 0x13 : 0x14, fields, perObject, {
        id: project.parameter(action.parameter),
      });
    }
    case "stop":
    case "pause":
    case "resume": {
      const first =
        action.kind === "pause"
          ? (action.delayedResumes ?? true)
          : action.kind === "resume" && action.master;
      const options = flags(first, action.stateTransitions ?? true, action.dialogue ?? true);
      return reaching({ stop: 0x01, pause: 0x02, resume: 0x03 }[action.kind], [
        curve,
        options,
        exceptions,
      ]);
    }
    case "mute":
    case "unmute":
    case "resetPlaylist":
      return reaching({ mute: 0x06, unmute: 0x07, resetPlaylist: 0x22 }[action.kind], [
        curve,
        exceptions,
      ]);
    case "break":
      return reaching(0x1a);
    case "releaseEnvelope":
      return reaching(0x1f);
    case "enableStates":
    case "disableStates":
      return reaching(action.kind === "enableStates" ? 0x10 : 0x11, [], false);
    case "seek": {
      const position = f32(...withRange(action.position, action.relative ? 1 : 1000));
      return reaching(0x1e, [u8(action.relative), position, u8(action.snapsToMarker), exceptions]);
    }
    case "setProperty":
      return reaching(SET_CODES[action.property], [
        curve,
        setting(action.value, action.relative),
        exceptions,
      ]);
    case "resetProperty":
      return reaching(RESET_CODES[action.property], [curve, setting(), exceptions]);
    case "bypassEffect": {
      const fields = [
        u8(action.bypassed ?? true, action.slot === "all" ? 0 : action.slot),
        exceptions,
      ];
      return reaching(action.slot === "all" ? 0x35 : 0x33, fields);
    }
    case "resetBypass": {
      const [code, slot] =
        typeof action.slot === "number"
          ? [0x34, action.slot]
          : [action.slot === "all" ? 0x36 : 0x37, 0];
      return reaching(code, [u8(false, slot), exceptions]);
    }
    case "setEffect": {
      const effect = useShareSet(bank, action.plugin ?? 0);
      return reaching(0x31, [u8(onDevice, action.slot), u32(effect), u8(true), exceptions], false);
    }
    case "resetEffect": {
      const slot = action.slot === "all" ? ALL_SLOTS : action.slot;
      return reaching(0x32, [u8(onDevice, slot), u32(0), u8(false), exceptions], false);
    }
    case "unknown":
      return { type: action.type };
    default:
      throw new Error(`No action has the kind of ${JSON.stringify(action)}.`);
  }
}

export function encodeAction(bank: Bank, action: ActionSpec): Bytes {
  const { type, target, fields = [] } = parts(bank, action);
  return [
    u16(type),
    targetBytes(target),
    bundles([
      [FIELD_IDS.delay, action.delay, asMilliseconds],
      [FIELD_IDS.fade, action.fade, asMilliseconds],
      [FIELD_IDS.probability, action.probability],
    ]),
    fields,
  ];
}
