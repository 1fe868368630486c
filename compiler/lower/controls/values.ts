import type { Mixable } from "../../model/nodes.ts";
import type { Property } from "../../model/values.ts";
import { ifSet, type Fields } from "../code.ts";

/** The authored values of some properties, less those that are 0. */
export function valuesOf(owner: Mixable, properties: readonly Property[]): Fields {
  return Object.fromEntries(properties.map((key) => [key, ifSet(owner.properties[key])]));
}
