import type { Bus } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import { propertiesReaching, type Property } from "../../model/properties.ts";
import type { Id } from "../../model/values.ts";
import { ownerKey, placeOfOwner } from "../analysis/owners.ts";
import { closesCycle, isDeadEnd, isShut } from "../analysis/send-paths.ts";
import { call, type Reference } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { listOf, valuesOf } from "../code/values.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

const USER_SENDS = ["userSend0", "userSend1", "userSend2", "userSend3"] as const;

type Level<Send extends string> = `${Send}${"Volume" | "LowPass" | "HighPass"}` & Property;

function levelFields<Send extends string>(
  lowering: Lowering,
  owner: Node | Bus,
  sends: Send[],
): Partial<Record<Level<Send>, number>> & { modifiers?: Call<Kernel.Modifier>[] } {
  const properties = propertiesReaching("userSend", "gameSend").filter(
    (name): name is Level<Send> & typeof name => sends.some((send) => name.startsWith(send)),
  );
  return {
    ...valuesOf<Level<Send>>(owner, properties),
    modifiers: listOf(lowerModifiers(lowering, owner, properties, placeOfOwner(owner))),
  };
}

function isPlayed(lowering: Lowering, owner: Node | Bus, slot: number, target: Id): boolean {
  if (!target || isShut(owner, `userSend${slot}Volume` as Property)) return false;
  const place = placeOfOwner(owner);
  const sends = `sends to ${lowering.label({ kind: "bus", id: target })}`;
  if (!lowering.title.buses.has(target)) {
    const predicate = `${sends}, which is in no bank, so the send is left out.`;
    lowering.cannot("WARN_MISSING_BUS", place, predicate);
  } else if ("ducks" in owner && closesCycle(lowering, owner, target)) {
    const predicate = `${sends}, which feeds it again, so the send is cut.`;
    lowering.cannot("WARN_SEND_CYCLE", place, predicate);
  } else return !isDeadEnd(lowering, target);
  return false;
}

/** The feature for the user-defined sends that an object sets, less those that are silent. */
export function lowerUserSends(
  lowering: Lowering,
  owner: Node | Bus,
): Reference<Kernel.Feature> | undefined {
  return lowering.memo(`userSends:${ownerKey(owner)}`, () => {
    const targets = owner.userSends ?? [];
    const slots = [...targets.keys()].filter((slot) =>
      isPlayed(lowering, owner, slot, targets[slot]),
    );
    if (!slots.length) return undefined;
    const place = placeOfOwner(owner);
    return lowering.declare(lowering.headOf(`${place.kind}Sends`, "Feature", place), () =>
      call("userSends", {
        buses: targets
          .slice(0, slots.at(-1)! + 1)
          .map((target, slot) => (slots.includes(slot) ? lowering.bus(target) : null)),
        ...levelFields(
          lowering,
          owner,
          slots.map((slot) => USER_SENDS[slot]),
        ),
      }),
    );
  });
}

export function lowerGameSends(
  lowering: Lowering,
  owner: Node | Bus,
): Reference<Kernel.Feature> | undefined {
  if (!owner.usesGameSends || isShut(owner, "gameSendVolume")) return undefined;
  const place = placeOfOwner(owner);
  return lowering.declare(lowering.headOf(`${place.kind}GameSends`, "Feature", place), () =>
    call("gameSends", levelFields(lowering, owner, ["gameSend"])),
  );
}
