import type { Action } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import type { Plugin } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { placeOfOwner, type EffectOwner } from "./owners.ts";
import type { Survey } from "./survey.ts";
import { variedProperties } from "./varied.ts";

export type EffectAction = Extract<
  Action,
  { kind: "bypassEffect" | "resetBypass" | "setEffect" | "resetEffect" }
>;

export function isEffectAction(action: Action): action is EffectAction {
  return "slot" in action || "slots" in action;
}

/** A slot in which some effect can run. */
export interface UsedSlot {
  slot: number;
  /** What was authored in it, unless that can never change the sound. */
  plugin?: Id;
  bypassed: boolean;
  /** What Set Effect actions put in it. */
  replacements: Id[];
  /** An action names it. */
  targeted: boolean;
}

function allOwners({ title }: Survey): EffectOwner[] {
  return [...title.nodes.values(), ...title.buses.values()]
    .filter(({ effects }) => effects)
    .sort((a, b) => a.id - b.id);
}

/** An action's target, which may hold no effects of its own; with none, all but its exceptions. */
export function ownersReached(survey: Survey, action: EffectAction): EffectOwner[] {
  const { nodes, buses, devices } = survey.title;
  const { target, exceptions } = action;
  const onDevice = "onDevice" in action && action.onDevice;
  if (target) {
    const owner = (onDevice ? devices : target.kind === "bus" ? buses : nodes).get(target.id);
    return owner ? [owner] : [];
  }
  if (onDevice) return [...devices.values()];
  return allOwners(survey).filter((owner) => {
    const { kind } = placeOfOwner(owner);
    const line = kind === "node" ? survey.lineage(owner as Node) : [owner];
    return !exceptions.some(
      (except) => except.kind === kind && line.some(({ id }) => id === except.id),
    );
  });
}

/** The actions of the whole title that bypass or replace effects, by owner. Resets only undo them. */
export function effectSetters(survey: Survey): Map<EffectOwner, EffectAction[]> {
  return survey.memo("effectSetters", () => {
    const found = new Map<EffectOwner, EffectAction[]>();
    for (const action of [...survey.title.events.values()].flatMap(({ actions }) => actions)) {
      if (action.kind !== "bypassEffect" && action.kind !== "setEffect") continue;
      for (const owner of ownersReached(survey, action)) {
        found.set(owner, [...(found.get(owner) ?? []), action]);
      }
    }
    return found;
  });
}

export function slotsOf(action: EffectAction): (number | "all")[] {
  return "slots" in action ? action.slots : [action.slot];
}

export function isNeutral({ title }: Survey, plugin: Id): boolean {
  return !plugin || !!title.plugins.get(plugin)?.known?.neutral;
}

/** An owner's slots in order, less those that are rendered, neutral or bypassed for good. */
export function usedSlots(survey: Survey, owner: EffectOwner): UsedSlot[] {
  const { effects } = owner;
  if (!effects) return [];
  const actions = effectSetters(survey).get(owner) ?? [];
  const varied = variedProperties("rtpcs" in owner ? owner : {});
  const naming = (slot: number | "all"): EffectAction[] =>
    actions.filter((action) => slotsOf(action).includes(slot));
  const canRun = (slot: number | "all", bypassed: boolean): boolean =>
    !bypassed ||
    varied.has(slot === "all" ? "bypassAllEffects" : `bypassEffect${slot}`) ||
    naming(slot).some((action) => action.kind === "bypassEffect" && !action.bypassed);
  if (!canRun("all", effects.bypassAll)) return [];

  const numbers = new Set([
    ...effects.slots.map(({ slot }) => slot),
    ...actions.flatMap((action) => (action.kind === "setEffect" ? [action.slot] : [])),
  ]);
  return [...numbers]
    .sort((a, b) => a - b)
    .flatMap((slot) => {
      const authored = effects.slots.find((candidate) => candidate.slot === slot);
      const { plugin: id = 0, bypassed = false, rendered = false } = authored ?? {};
      const plugin = isNeutral(survey, id) ? undefined : id;
      const replacements = naming(slot)
        .map((action) => (action.kind === "setEffect" ? action.plugin : 0))
        .filter((replacement) => !isNeutral(survey, replacement));
      if (rendered || !canRun(slot, bypassed) || !(plugin || replacements.length)) return [];
      return [{ slot, plugin, bypassed, replacements, targeted: naming(slot).length > 0 }];
    });
}

/** For each slot that is used, the plug-ins that can run in it. */
export function effectsInSlots(survey: Survey, owner: EffectOwner): Plugin[][] {
  return usedSlots(survey, owner).map(({ plugin = 0, replacements }) =>
    [plugin, ...replacements].flatMap((id) => survey.title.plugins.get(id) ?? []),
  );
}
