import type { DialogueEvent, Event } from "../../../model/events.ts";
import type { Id } from "../../../model/values.ts";
import type { Context } from "../context.ts";
import { bit, type Cursor } from "../cursor.ts";
import { readDecisionTree } from "../parts/decision-tree.ts";
import { readRanges, readValues } from "../parts/values.ts";

export function readEvent(cursor: Cursor, context: Context, id: Id): Event {
  const event: Event = { id, banks: [context.bankName], actions: [], missingActions: [] };
  if (context.layout.has.eventLimits) {
    const limit = { global: !bit(cursor.u8(), 0), instances: cursor.u16(), cooldown: cursor.f32() };
    if (limit.instances > 0 || limit.cooldown > 0) event.limit = limit;
  }
  for (const actionId of cursor.ids(cursor.varint())) {
    const action = context.actions.get(actionId);
    if (action === undefined) event.missingActions.push(actionId);
    else if (action !== null) event.actions.push(action);
  }
  return event;
}

export function readDialogueEvent(cursor: Cursor, context: Context, id: Id): DialogueEvent {
  const probability = cursor.u8();
  const tree = readDecisionTree(cursor);
  // These can only repeat the probability and the mode.
  readValues(cursor, context, context.layout.properties.values);
  readRanges(cursor, context, context.layout.properties.values);
  return { id, banks: [context.bankName], probability, tree };
}
