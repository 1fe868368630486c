import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { call, ifSet, listOf, type Code, type Declaration, type Fields } from "../code.ts";
import { lowerContainer } from "../containers.ts";
import { placeOf, type Lowering, type Place } from "../lowering.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import { lowerMusic } from "./music/index.ts";
import { inheritanceOf } from "./scopes.ts";
import { lowerSound } from "./sounds.ts";

/** The fields that every playable node but a sound has. Its other properties are its scope's. */
export function nodeFields(lowering: Lowering, node: Node): Fields {
  return {
    id: node.id,
    parent: inheritanceOf(lowering, node).parent,
    initialDelay: ifSet(node.properties.initialDelay),
    modifiers: listOf(lowerModifiers(lowering, node, ["initialDelay"], placeOf("node", node))),
  };
}

function valueOf(lowering: Lowering, node: Node): Code {
  switch (node.kind) {
    case "sound":
      return lowerSound(lowering, node);
    case "randomSequence":
    case "switch":
    case "blend":
      return lowerContainer(lowering, node);
    case "actorMixer":
      lowering.warn(
        "WARN_NOT_PLAYABLE",
        placeOf("node", node),
        "is an actor-mixer, which plays nothing by itself.",
      );
      return call("nothing", { id: node.id });
    default:
      return lowerMusic(lowering, node);
  }
}

/** A playable node. One that is missing plays nothing, and keeps its place in any playlist. */
export function lowerNode(lowering: Lowering, id: Id): Declaration {
  const node = lowering.title.nodes.get(id);
  const place: Place = { kind: "node", id, banks: node?.banks };
  return lowering.declare(lowering.headOf(node?.kind ?? "missing", "Node", place), () => {
    if (node) return valueOf(lowering, node);
    lowering.cannot(
      "WARN_MISSING_OBJECT",
      place,
      "is in no bank, so it is silent. Add its bank to the input.",
    );
    return call("nothing", { id });
  });
}
