import { allUnitIds, PLACEHOLDER } from "./unit-files.ts";

export const MEDIA_NAME = /[\da-f]{16}\.[a-z\d]+/g;
const UNIT_NAME = /(?<=bankroll-[\da-f]{6}\.)[\w-]+/g;

function named<Content>(
  code: string[],
  pattern: RegExp,
  find: (name: string) => Content | undefined,
): Map<string, Content> {
  const names = new Set(code.flatMap((text) => text.match(pattern) ?? []));
  return new Map(
    [...names].flatMap((name) => {
      const content = find(name);
      return content ? [[name, content]] : [];
    }),
  );
}

/** The media that bundled code still names, in the order that it names them. */
export function survivingMedia(
  code: string[],
  find: (name: string) => Uint8Array | undefined,
): Map<string, Uint8Array> {
  return named(code, MEDIA_NAME, find);
}

/** The IDs of the units that bundled code still names. */
export async function survivingUnits(code: string[]): Promise<string[]> {
  const ids = new Map(
    (await allUnitIds()).flatMap((id, index) => [id, `${index}`].map((name) => [name, id])),
  );
  const engine = code.some((script) => script.includes(PLACEHOLDER)) ? ["worklet"] : [];
  return [...engine, ...named(code, UNIT_NAME, (name) => ids.get(name)).values()];
}
