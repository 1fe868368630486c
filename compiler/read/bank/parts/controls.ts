import type { EffectSlots } from "../../../model/nodes.ts";
import { isProperty } from "../../../model/properties.ts";
import type { Property, Rtpc, StateBinding } from "../../../model/values.ts";
import type { Context, StateValues } from "../context.ts";
import { choose, type Cursor } from "../cursor.ts";
import { readCurve } from "./curves.ts";
import { readInput, stateId, syncPoint } from "./syncs.ts";

/** Names the property that an RTPC or a state drives, if it can. */
export type NameOf<Key extends string> = (code: number) => Key | undefined;

export function mixingProperty({ layout }: Context, effects?: EffectSlots): NameOf<Property> {
  return (code) => {
    const name = layout.properties.controls[code];
    // From version 150 one code stands for the bypass of any slot, and no known field says which.
    if (name === "bypassOneEffect" && effects?.slots.length === 1) {
      return `bypassEffect${effects.slots[0].slot}`;
    }
    return name !== undefined && isProperty(name) ? name : undefined;
  };
}

export function readRtpcs<Key extends string>(
  cursor: Cursor,
  context: Context,
  nameOf: NameOf<Key>,
): Rtpc<Key>[] {
  return cursor.list(cursor.u16(), () => {
    const input = readInput(cursor, context.layout);
    const accumulation = choose(context.layout.accumulations, cursor.u8(), "RTPC accumulation");
    const code = cursor.varint();
    cursor.skip(4); // The curve's own ID.
    const property = nameOf(code) ?? (`unknown:${code}` as const);
    return { property, input, accumulation, curve: readCurve(cursor) };
  });
}

export function readStateValues(cursor: Cursor, { layout }: Context): StateValues {
  const readNumber = (): number => (layout.has.pluginStates ? cursor.u16() : cursor.u8());
  const codes = cursor.list(readNumber(), readNumber);
  return codes.map((code) => ({ code, value: cursor.f32() }));
}

function readState(cursor: Cursor, context: Context): StateValues {
  if (context.layout.has.inlineStates) return readStateValues(cursor, context);
  const id = cursor.u32();
  const values = context.states.get(id);
  if (!values) context.ignore(`state values ${id}, which the bank lacks`);
  return values ?? [];
}

export function readStates<Key extends string>(
  cursor: Cursor,
  context: Context,
  nameOf: NameOf<Key>,
): StateBinding<Key>[] {
  const { has } = context.layout;
  const changeable = cursor.list(cursor.varint(), () => {
    const code = cursor.varint();
    cursor.skip(has.pluginStates ? 2 : 1); // How it sums, which follows from the property.
    return code;
  });
  return cursor.list(cursor.varint(), () => {
    const group = cursor.u32();
    if (has.stateGroupUsage) cursor.skip(4);
    const changeAt = syncPoint(cursor.u8());
    const states = cursor.list(cursor.varint(), () => {
      const id = stateId(cursor.u32());
      const values: StateBinding<Key>["states"][number]["values"] = {};
      for (const { code, value } of readState(cursor, context)) {
        // Wwise 2017.1 also stores the defaults of properties that no state changes.
        if (!has.pluginStates && !changeable.includes(code)) continue;
        values[nameOf(code) ?? (`unknown:${code}` as const)] = value;
      }
      return { id, values };
    });
    return { group, changeAt, states };
  });
}
