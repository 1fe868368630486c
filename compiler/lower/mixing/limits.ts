import type { Bus } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import { PROPERTIES, storedValue } from "../../model/properties.ts";
import { defaultSettings } from "../../model/title.ts";
import { goesElsewhere } from "../analysis/outputs.ts";
import { placeOfOwner } from "../analysis/owners.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, constant, type Reference } from "../code/call.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, present, unless } from "../code/values.ts";
import { lowerId } from "../controls/ids.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

function hasLimit({ limit, rtpcs }: Node | Bus): boolean {
  return limit.max > 0 || rtpcs.some(({ property }) => property === "instanceLimit");
}

function isUnderLimit(lowering: Lowering, owner: Node | Bus): boolean {
  const { nodes, buses } = lowering.title;
  const parent = ("ducks" in owner ? buses : nodes).get(owner.parent ?? 0);
  return !!parent && (hasLimit(parent) || isUnderLimit(lowering, parent));
}

function ownLimit(lowering: Lowering, owner: Node | Bus): Reference<Kernel.Feature> | undefined {
  const { max, global, discardsNewest, usesVirtualBehaviour } = owner.limit;
  const ignoresParent = owner.limit.ignoresParent && isUnderLimit(lowering, owner);
  if (!hasLimit(owner) && !ignoresParent) return undefined;
  const place = placeOfOwner(owner);
  return call("voiceLimit", {
    instanceLimit: max || constant("unlimited"),
    counterId:
      "original" in owner && owner.original ? lowerId(lowering, "node", owner.original) : undefined,
    global: ifSet(global),
    discardsNewest: ifSet(discardsNewest),
    usesVirtualBehaviour: ifSet(usesVirtualBehaviour),
    ignoresParent: ifSet(ignoresParent),
    modifiers: listOf(lowerModifiers(lowering, owner, ["instanceLimit"], place)),
  });
}

/** The features of a node's scope, or of a bus, that limit the voices under it. */
export function limitFeatures(lowering: Lowering, owner: Node | Bus): Reference<Kernel.Feature>[] {
  const { maxVoices } = lowering.title.settings;
  const isRootBus = "ducks" in owner && !owner.parent;
  const project = isRootBus && maxVoices ? call("projectLimit", maxVoices) : undefined;
  return present([ownLimit(lowering, owner), project]);
}

function priorityFeature(lowering: Lowering, leaf: Node): Reference<Kernel.Feature> | undefined {
  const owner = lowering.overrider(leaf, "priority");
  if (!owner) return undefined;
  const place = placeOf("node", owner);
  return lowering.memo(`priority:${owner.id}`, () => {
    const priority = storedValue(owner, "priority");
    const priorityDistanceOffset = storedValue(owner, "priorityDistanceOffset");
    const offset = owner.priority!.usesDistanceOffset ? ifSet(priorityDistanceOffset) : undefined;
    const modifiers = listOf(lowerModifiers(lowering, owner, ["priority"], place));
    if (priority === PROPERTIES.priority.default && !offset && !modifiers) return undefined;
    return lowering.declare(lowering.headOf("priority", "Feature", place), () =>
      call("voicePriority", { id: owner.id, priority, priorityDistanceOffset: offset, modifiers }),
    );
  });
}

function virtualFeature(lowering: Lowering, leaf: Node): Reference<Kernel.Feature> | undefined {
  const { belowThreshold = "continue", onReturn = "fromElapsed" } =
    lowering.overrider(leaf, "virtual")?.virtual ?? {};
  const threshold = lowering.title.settings.volumeThreshold;
  // What goes to another device only keeps time, and takes no place, unless a send is heard.
  if (goesElsewhere(lowering.title, lowering.overrider(leaf, "outputBus")?.outputBus)) {
    return call("virtualVoice", { threshold, belowThreshold: "virtual" });
  }
  // At the usual threshold or under it, a voice that plays on is as good as silent already.
  if (belowThreshold === "continue" && threshold <= defaultSettings().volumeThreshold) {
    return undefined;
  }
  const returns =
    leaf.kind === "sound" && belowThreshold !== "continue" && belowThreshold !== "kill";
  return call("virtualVoice", {
    threshold,
    belowThreshold,
    onReturn: returns ? unless(onReturn, "fromElapsed") : undefined,
  });
}

/** The features that give a sound or music track its priority and virtual behaviour. */
export function admissionFeatures(lowering: Lowering, leaf: Node): Reference<Kernel.Feature>[] {
  return present([priorityFeature(lowering, leaf), virtualFeature(lowering, leaf)]);
}
