import type { Bus, Device, Duck } from "../../../model/buses.ts";
import type { Authored } from "../document/authored.ts";
import { pluginTypeOf } from "../document/ids.ts";
import { first } from "../document/element.ts";
import type { Reading } from "../reading.ts";
import { namedShape } from "./curves.ts";
import { readEffectSlots } from "./effect-slots.ts";
import { addProperties, readMixable } from "./mixing.ts";
import { PROPERTY_GROUPS } from "./properties.ts";

function readDucks(bus: Authored): Duck[] {
  return bus.elements("DuckingList/DuckItem").flatMap((item) => {
    const [target] = bus.targets("BusRef", item);
    if (!target?.included) return [];
    const settings = first(item, "DuckingParam");
    const curve = first(settings, "FadeCurve")?.text ?? "FadeLinear";
    return {
      bus: target.id,
      volume: bus.numberIn(settings, "Volume"),
      fadeOut: bus.numberIn(settings, "FadeOutTime"),
      fadeIn: bus.numberIn(settings, "FadeInTime"),
      curve: namedShape(bus, curve.replace(/^Fade/, "")),
      property: first(settings, "TargetProp")?.text === "BusVolume" ? "busVolume" : "volume",
    };
  });
}

function readHdr(bus: Authored): Bus["hdr"] {
  const exponentialRelease = bus.flag("HdrReleaseTimeMode");
  const parameter = bus.reference("HdrPeakOutputGameParameter")?.id;
  if (!parameter) return { exponentialRelease };
  const [min, max] = ["Min", "Max"].map((end) => bus.number(`HdrOutputGameParameter${end}`));
  return { exponentialRelease, output: { parameter, min, max } };
}

export function readBus(reading: Reading, object: Authored): Bus {
  const bus: Bus = {
    kind: object.tag === "Bus" ? "bus" : "auxBus",
    ...readMixable(reading, object),
    ducks: readDucks(object),
    duckRecovery: object.number("RecoveryTime"),
    maxDuck: object.number("MaxDuckVolume"),
  };
  addProperties(bus, object, PROPERTY_GROUPS.bus);
  const device = !object.parent && object.reference("AudioDevice");
  const channels = object.number("BusChannelConfig") & 0xff;
  if (device) bus.device = device.id;
  if (channels) bus.channels = channels;
  if (object.flag("HdrEnable")) {
    bus.hdr = readHdr(object);
    addProperties(bus, object, PROPERTY_GROUPS.hdr);
  }
  return bus;
}

export function readDevice(reading: Reading, device: Authored): Device {
  return {
    id: device.id,
    banks: reading.banks,
    pluginType: pluginTypeOf(device.element),
    effects: readEffectSlots(reading, device),
  };
}
