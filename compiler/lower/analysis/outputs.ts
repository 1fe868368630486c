import { SYSTEM_OUTPUT, type Bus } from "../../model/buses.ts";
import { nameToId } from "../../model/names.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";

const NO_OUTPUT = 0x00b50007;

const USUAL_MAIN_BUSES = ["Master Audio Bus", "Main Audio Bus"].map(nameToId);

/** Wwise leaves a device out of the Init bank where its plug-in is not installed. */
function outputTypeOf({ devices }: Title, { device }: Bus): number | undefined {
  const stored = devices.get(device ?? 0)?.pluginType;
  return stored ?? (!device || device === nameToId("System") ? SYSTEM_OUTPUT : undefined);
}

/** The top bus of the tree that the game's main output plays. */
export function mainBusOf(title: Title): Bus | undefined {
  const roots = [...title.buses.values()].filter((bus) => !bus.parent);
  return (
    roots.find(({ id }) => USUAL_MAIN_BUSES.includes(id)) ??
    roots.find((root) => outputTypeOf(title, root) === SYSTEM_OUTPUT) ??
    roots[0]
  );
}

/**
 * Whether a bus's tree ends at a device other than the speakers, such as a controller's rumble.
 * The main tree's device is the game's main output, whichever driver that uses.
 */
export function goesElsewhere(title: Title, id: Id | undefined): boolean {
  const bus = title.buses.get(id ?? 0);
  if (!bus) return false;
  if (bus.parent) return goesElsewhere(title, bus.parent);
  const type = outputTypeOf(title, bus);
  return type !== SYSTEM_OUTPUT && (type === NO_OUTPUT || bus !== mainBusOf(title));
}
