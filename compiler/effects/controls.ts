import type { Controls } from "../model/values.ts";

/** Leaves out the properties that `rename` gives no name. */
export function renameControls(
  controls: Controls,
  rename: (key: string) => string | undefined,
): Controls {
  const renameValues = (values: Partial<Record<string, number>>): Partial<Record<string, number>> =>
    Object.fromEntries(
      Object.entries(values).flatMap(([stale, value]) => {
        const key = rename(stale);
        return key ? [[key, value]] : [];
      }),
    );
  return {
    rtpcs: controls.rtpcs.flatMap((rtpc) => {
      const property = rename(rtpc.property);
      return property ? [{ ...rtpc, property }] : [];
    }),
    states: controls.states.map((group) => ({
      ...group,
      states: group.states.map(({ id, values }) => ({ id, values: renameValues(values) })),
    })),
  };
}

/** For a plug-in whose settings have no names: `parameter3` stands for parameter ID 3. */
export function withParameterNames(controls: Controls): Controls {
  return renameControls(controls, (key) => key.replace("unknown:", "parameter"));
}
