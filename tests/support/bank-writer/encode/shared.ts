import { knownId } from "../project.ts";
import type { Ref } from "../spec/common.ts";

/** The ID of a ShareSet of any kind. One that is named is added to the bank that refers to it. */
export function useShared<Spec>(
  kind: string,
  ref: Ref,
  specs: Record<string, Spec> | undefined,
  add: (name: string, spec: Spec) => void,
): number {
  const id = knownId(kind, ref, new Set(Object.keys(specs ?? {})));
  if (specs && typeof ref === "string") add(ref, specs[ref]);
  return id;
}
