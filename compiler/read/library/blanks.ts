import type { Bus } from "../../model/buses.ts";
import type { Mixable, NodeBase, Positioning } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";

const SILENT_DB = -96.3;

export function positioningOf(spatial: boolean, attenuation?: Id): Positioning {
  return {
    panner: "direct",
    listenerRelative: spatial,
    spatialisation: spatial ? "position" : "none",
    attenuationEnabled: spatial && attenuation !== undefined,
    attenuation,
    holdEmitter: false,
    holdListenerOrientation: false,
    diffraction: false,
  };
}

function blank(id: Id, banks: string[], parent: Id | undefined): Mixable {
  const limit = {
    max: 0,
    global: true,
    ignoresParent: false,
    discardsNewest: false,
    usesVirtualBehaviour: false,
  };
  return { id, banks, parent, properties: {}, randomisers: {}, rtpcs: [], states: [], limit };
}

/** The groups of settings that an object which inherits none must have. */
function ownGroups(): Partial<Mixable> {
  return {
    effects: { bypassAll: false, slots: [] },
    positioning: positioningOf(false),
    userSends: [],
    usesGameSends: false,
    reflectionsBus: 0,
  };
}

export function blankNode(id: Id, banks: string[], parent?: Id): NodeBase {
  if (parent !== undefined) return blank(id, banks, parent);
  return {
    ...blank(id, banks, parent),
    ...ownGroups(),
    priority: { usesDistanceOffset: false },
    virtual: { belowThreshold: "continue", onReturn: "fromElapsed" },
    normalisesLoudness: false,
    tracksHdrEnvelope: false,
  };
}

export function blankBus(id: Id, banks: string[], parent?: Id): Bus {
  return {
    ...blank(id, banks, parent),
    ...ownGroups(),
    kind: "bus",
    ducks: [],
    duckRecovery: 0,
    maxDuck: SILENT_DB,
  };
}
