import type { Bus } from "../model/buses.ts";
import type { EffectSlot, Node } from "../model/nodes.ts";
import type { Plugin } from "../model/plugins.ts";
import type { Id } from "../model/values.ts";
import { call, ifSet, listOf, type Code } from "./code.ts";
import { placeOf, type Lowering, type Place } from "./lowering.ts";
import { lowerModifiers, reportUnknownControls } from "./modifiers.ts";

export interface LoweredPlugin {
  plugin: Code;
  modifiers: Code[];
}

export function lowerPlugin(lowering: Lowering, id: Id, owner: Place): LoweredPlugin | undefined {
  const plugin = lowering.title.plugins.get(id);
  if (!plugin) {
    const predicate = `uses ${lowering.label({ kind: "plugin", id })}, which no bank holds. Add its bank to the input.`;
    return lowering.cannot("WARN_MISSING_OBJECT", owner, predicate);
  }
  const place = placeOf("plugin", plugin);
  if (!plugin.known) {
    const type = `0x${plugin.pluginType.toString(16).padStart(8, "0")}`;
    const predicate = `is of type ${type}, which has no unit or is stored in an unknown layout, so it is left out.`;
    return lowering.cannot("WARN_UNKNOWN_PLUGIN", place, predicate);
  }
  if (plugin.media.length) {
    return lowering.cannot(
      "WARN_NOT_PLAYED",
      place,
      "needs an impulse response, so it is bypassed.",
    );
  }
  reportUnknownControls(lowering, plugin, place);
  const { name, settings } = plugin.known;
  const modifiers = lowerModifiers(lowering, plugin, Object.keys(settings), place);
  return { plugin: call(name, settings), modifiers };
}

function isNeutral(plugin: Plugin | undefined): boolean {
  return !!plugin?.known?.neutral;
}

/** The feature that runs an owner's effects, less those that can never change the sound. */
export function lowerInserts(lowering: Lowering, owner: Node | Bus): Code {
  const { effects } = owner;
  if (!effects?.slots.length) return undefined;
  const place = placeOf("ducks" in owner ? "bus" : "node", owner);

  return lowering.memo(`inserts:${place.kind}:${owner.id}`, () => {
    const bypasses = (property: string): Code[] =>
      lowerModifiers(lowering, owner, [property], place);
    const bypassAll = bypasses("bypassAllEffects");
    if (effects.bypassAll && !bypassAll.length) return undefined;

    const slots = effects.slots.flatMap((slot) => {
      if (!slot.plugin || slot.rendered || isNeutral(lowering.title.plugins.get(slot.plugin)))
        return [];
      const bypass = bypasses(`bypassEffect${slot.slot}`);
      const lowered =
        (!slot.bypassed || bypass.length) && lowerPlugin(lowering, slot.plugin, place);
      return lowered ? [{ ...slot, lowered, bypass }] : [];
    });
    if (!slots.length) return undefined;

    const keyOf = ({ plugin, slot, bypassed, bypass }: EffectSlot & { bypass: Code[] }): string =>
      bypass.length ? `${plugin}${bypassed ? "off" : "on"}${slot}` : `${plugin}`;
    const chain = lowering.declare(
      {
        role: "chain",
        id: slots.map(keyOf).join("_"),
        type: "EffectChain",
        name: lowering.describe("plugin", slots[0].plugin).name,
        factory: true,
      },
      () =>
        slots.map(({ slot, bypassed, lowered: { plugin, modifiers }, bypass }) =>
          bypass.length || modifiers.length
            ? call("slotted", plugin, {
                slot: bypass.length ? slot : undefined,
                bypassed: ifSet(bypassed),
                modifiers: listOf(modifiers),
              })
            : plugin,
        ),
    );
    return lowering.declare(lowering.headOf(`${place.kind}Effects`, "Feature", place), () =>
      call("inserts", {
        id: owner.id,
        chain,
        bypassAllEffects: ifSet(+effects.bypassAll),
        modifiers: listOf([...bypassAll, ...slots.flatMap(({ bypass }) => bypass)]),
      }),
    );
  });
}
