import { isUtf8 } from "node:buffer";
import { inputError } from "../../../model/diagnostics.ts";
import { causeOf, textOf, type InputFile } from "../../input/file.ts";
import { LIMITS, mebibytes } from "../../input/limits.ts";
import { scanXml } from "../../metadata/xml.ts";

/** An XML element, with its children in order. */
export interface Element {
  tag: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  text: string;
}

/** Sections that only the authoring tool uses. */
const UNHEARD_SECTIONS = [
  "Queries",
  "Presets",
  "SoundcasterSessions",
  "MixingSessions",
  "ControlSurfaceSessions",
];
const CONFLICT_MARKER = /^<{7}(?: |\r?$)|^>{4} ORIGINAL /m;

/** Follows a path of tags, in which `*` is any, through the elements that pass a test. */
export function all(
  element: Element | undefined,
  path: string,
  passes?: (element: Element) => boolean,
): Element[] {
  let found = element ? [element] : [];
  for (const step of path.split("/")) {
    const below: Element[] = [];
    for (const { children } of found) {
      for (const child of children) {
        if ((step === "*" || child.tag === step) && (!passes || passes(child))) below.push(child);
      }
    }
    found = below;
  }
  return found;
}

export function first(element: Element | undefined, path: string): Element | undefined {
  return all(element, path)[0];
}

/** Git, Subversion and Perforce leave their markers in the text, which may still parse. */
function refuseConflict(text: string, { shown }: InputFile): void {
  const marker = CONFLICT_MARKER.exec(text);
  if (!marker) return;
  const before = text.slice(0, marker.index);
  const object = [...before.matchAll(/<(\w+) Name="([^"]+)" ID=/g)].findLast(
    ([, tag]) => !/Ref$|^ActiveSource$/.test(tag),
  );
  const place = object ? `, in or after ${object[1]} "${object[2]}"` : "";
  const cause = `has a merge conflict at line ${before.split("\n").length}${place}.`;
  throw inputError("ERR_MERGE_CONFLICT", shown, cause);
}

/** The top element of a .wproj or a work unit. */
export function parseDocument(file: InputFile, bytes: Uint8Array): Element {
  if (bytes.length > LIMITS.metadataBytes) {
    const cause = `is larger than the limit of ${mebibytes(LIMITS.metadataBytes)} for a work unit`;
    throw inputError("ERR_INPUT_LIMIT", file.shown, cause);
  }
  const text = textOf(bytes);
  refuseConflict(text, file);
  const open: Element[] = [{ tag: "", attributes: {}, children: [], text: "" }];
  try {
    if (!isUtf8(bytes) || bytes.includes(0)) throw new Error("it is not text in UTF-8");
    if (!text.trim()) throw new Error("it is empty");
    scanXml(text, UNHEARD_SECTIONS, {
      open(tag, attributes) {
        const element = { tag, attributes, children: [], text: "" };
        open.at(-1)!.children.push(element);
        open.push(element);
      },
      close: (_, content) => (open.pop()!.text = content),
    });
    const document = first(open[0], "WwiseDocument");
    if (document) return document;
    throw new Error("it is not a file of a Wwise project");
  } catch (error) {
    const cause = `${causeOf(error)}.`;
    throw inputError(
      "ERR_BAD_PROJECT",
      file.shown,
      cause,
      "Restore the file, or save it again from Wwise.",
    );
  }
}
