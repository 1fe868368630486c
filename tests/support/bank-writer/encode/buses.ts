import type { Bank } from "../bank.ts";
import { type Bytes, f32, flags, list, milliseconds, u16, u32, u8 } from "../bytes.ts";
import { idOf } from "../project.ts";
import type { BusSpec } from "../spec/title.ts";
import { channelConfig } from "../wem.ts";
import { rtpcs, states } from "./controls.ts";
import { shapeId } from "./curves.ts";
import { limitOf, mixableEntries, sends } from "./mixable.ts";
import { effectSlots, plugin } from "./plugins.ts";
import { positioning } from "./positioning.ts";
import { bundles, FIELD_IDS, PROPERTY_IDS } from "./properties.ts";

const DEVICE = "System";
const SYSTEM_OUTPUT = { pluginType: 0x00ae0007, block: u32(0, 0, 0x00200100) };

/** Wwise stores these on every bus, even when the author leaves them alone. */
const AUTHORING_DEFAULTS = { hdrThreshold: 0, hdrRatio: 100, hdrRelease: 0, centerPercent: 100 };

const deviceOf = ({ name, deviceType }: BusSpec) => (deviceType ? `${name} device` : DEVICE);

function encodeBus(bank: Bank, spec: BusSpec, parent: string | undefined): Bytes {
  const { project } = bank;
  const limit = limitOf(spec);
  const output = spec.hdr?.output;
  const [properties] = bundles([
    ...mixableEntries(bank, { ...AUTHORING_DEFAULTS, ...spec }),
    [FIELD_IDS.hdrParameter, output && project.parameter(output.parameter), u32],
    [FIELD_IDS.hdrParameterMin, output?.min],
    [FIELD_IDS.hdrParameterMax, output?.max ?? 100],
  ]);
  const noMetadata = u8(0);
  return [
    parent === undefined ? u32(0, idOf(deviceOf(spec))) : u32(idOf(parent)),
    properties,
    positioning(spec.positioning ?? { listenerRelative: false }),
    sends(bank, spec, () => true),
    flags(limit.discardsNewest, limit.usesVirtualBehaviour, limit.ignoresParent),
    u16(limit.max),
    u32(spec.channels && channelConfig(spec.channels)),
    flags(spec.hdr, spec.hdr?.exponentialRelease ?? true),
    u32(milliseconds(spec.duckRecovery ?? 1)),
    f32(spec.maxDuck ?? -96),
    list(
      u32,
      spec.ducks,
      ({ bus, volume = -6, fadeOut = 1, fadeIn = 1, curve, property = "volume" }) => [
        u32(project.bus(bus)),
        f32(volume),
        u32(milliseconds(fadeOut), milliseconds(fadeIn)),
        u8(shapeId(curve), PROPERTY_IDS[property]),
      ],
    ),
    effectSlots(bank, spec.name, spec.effects, spec.bypassAllEffects),
    noMetadata,
    rtpcs(bank, spec.name, spec.rtpcs),
    states(bank, spec),
  ];
}

export function addBuses(bank: Bank): void {
  const { project } = bank;
  bank.add("device", DEVICE, () => [
    plugin(bank, DEVICE, SYSTEM_OUTPUT),
    effectSlots(bank, DEVICE, project.spec.deviceEffects),
  ]);
  for (const [name, { spec, parent }] of project.buses) {
    const device = deviceOf(spec);
    if (typeof spec.deviceType === "number") {
      const settings = { pluginType: spec.deviceType, block: u32(0) };
      bank.add("device", device, () => [
        plugin(bank, device, settings),
        effectSlots(bank, device, []),
      ]);
    }
    bank.add(spec.kind ?? "bus", name, () => encodeBus(bank, spec, parent));
  }
}
