interface Named {
  id: number;
  name: string;
}

/**
 * A distinct name for each item. One that `clean` leaves as it is keeps it; any other that would
 * clash gains its ID, so the result does not depend on the items' order.
 */
export function distinctNames<Item extends Named>(
  items: readonly Item[],
  clean: (name: string) => string,
  fold: (name: string) => string = (name) => name,
): Map<Item, string> {
  const rivals = new Map<string, Item[]>();
  for (const item of items) {
    const key = fold(clean(item.name));
    rivals.set(key, [...(rivals.get(key) ?? []), item]);
  }

  const taken = new Set(rivals.keys());
  const names = new Map<Item, string>();
  for (const item of items) {
    let name = clean(item.name);
    const group = rivals.get(fold(name))!;
    const untouched = group.filter((rival) => clean(rival.name) === rival.name);
    if (group.length > 1 && !(untouched.length === 1 && untouched[0] === item)) {
      name = `${name}_${item.id}`;
      while (taken.has(fold(name))) name += "_";
      taken.add(fold(name));
    }
    names.set(item, name);
  }
  return names;
}

const MAX_FILE_NAME_BYTES = 150;

function toFileName(name: string, unsafe: RegExp): string {
  let cleaned = name.normalize("NFC").replace(unsafe, "_");
  while (Buffer.byteLength(cleaned) > MAX_FILE_NAME_BYTES)
    cleaned = [...cleaned].slice(0, -1).join("");
  // Windows keeps these names for devices, whatever the extension.
  return cleaned.replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)|$)/i, "_");
}

const caseBlind = (name: string): string => name.toLowerCase();

/** Names, without an extension, that every file system takes and tells apart. */
export function fileNames<Item extends Named>(items: readonly Item[]): Map<Item, string> {
  return distinctNames(
    items,
    (name) => toFileName(name, /[\p{C}<>:"/\\|?*]|^[. ]|[. ]$/gu),
    caseBlind,
  );
}

/** File names that are also safe in an import and in a URL. */
export function moduleNames<Item extends Named>(items: readonly Item[]): Map<Item, string> {
  return distinctNames(items, (name) => toFileName(name, /[^\w-]/gu), caseBlind);
}
