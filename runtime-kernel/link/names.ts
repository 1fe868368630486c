/** A Wwise name or, where the compiler knows none, the ID that it hashes to. */
export type NameOrId = string | number;

/** Values under names, or under IDs. */
export type ByName<Value> = Readonly<Record<NameOrId, Value>>;

/** A record's settings as generated code writes them: with `Changes` in place of their namesakes. */
export type Written<Settings, Changes> = Omit<Settings, keyof Changes> & Changes;

/** Wwise's hash of a name. */
export function hashed(name: string): number {
  const lowered = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  // Generated code hashes as it is imported, also in Jest's jsdom, which has no TextEncoder.
  const utf8 = [...unescape(encodeURI(lowered.replace(/\p{Cs}/gu, "\ufffd")))];
  return (
    utf8.reduce((hash, byte) => Math.imul(hash, 16777619) ^ byte.charCodeAt(0), 2166136261) >>> 0
  );
}

/** Text that reads as a number is an ID, since an object's keys are always text. */
export function idOf(name: NameOrId): number {
  return isNaN(+name) ? hashed(name as string) : +name;
}

export function byId<Value>(values: ByName<Value>): Record<number, Value> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [idOf(name), value]));
}
