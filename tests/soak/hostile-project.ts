// Damage that leaves a project's XML well formed, so that it reaches the readers of objects.
import { parseDocument, type Element } from "../../compiler/read/project/document/element.ts";
import type { TitleFiles } from "../support/bank-writer/index.ts";
import { NUMBERS, TEXTS } from "./hostile.ts";
import type { Random } from "./random.ts";

interface Place {
  path: string;
  element: Element;
  parent: Element;
}

const escaped = (text: string) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function xmlOf({ tag, attributes, children, text }: Element): string {
  const listed = Object.entries(attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${tag}${listed.join("")}>${escaped(text)}${children.map(xmlOf).join("")}</${tag}>`;
}

const placesIn = (path: string, parent: Element): Place[] =>
  parent.children.flatMap((element) => [{ path, element, parent }, ...placesIn(path, element)]);

const isLink = ({ tag, attributes }: Element) =>
  tag.endsWith("Ref") || attributes.PersistMode === "Reference";
const isObject = (element: Element) => "ID" in element.attributes && !isLink(element);
const hasValue = ({ attributes, text }: Element) => "Value" in attributes || text !== "";

/** Each change is to one element, of those that pass its test. */
function changes(places: Place[], { below, pick }: Random) {
  const any = (passes: (element: Element) => boolean): Element =>
    (pick(places.filter(({ element }) => passes(element))) ?? places[0]).element;
  const value = () => `${below(8) ? pick([...NUMBERS, 1, 2, 0.5]) : pick(TEXTS)}`;
  const swap = ({ element, parent }: Place, ...others: Element[]) =>
    parent.children.splice(parent.children.indexOf(element), 1, ...others);

  return {
    values: [
      hasValue,
      ({ element }) =>
        element.text ? (element.text = value()) : (element.attributes.Value = value()),
    ],
    properties: [
      ({ tag }) => tag === "PropertyList",
      ({ element }) => {
        const { Name } = any(({ tag }) => tag === "Property").attributes;
        const attributes = { Name: Name ?? "Volume", Value: value() };
        element.children.push({ tag: "Property", attributes, children: [], text: "" });
      },
    ],
    // Another object in a reference's place makes cycles, and targets of the wrong kind.
    references: [
      isLink,
      ({ element }) => (element.attributes.ID = any(isObject).attributes.ID ?? ""),
    ],
    identities: [
      isObject,
      ({ element: { attributes } }) => {
        const key = pick(Object.keys(attributes));
        if (below(4)) attributes[key] = (below(2) && any(isObject).attributes[key]) || value();
        else delete attributes[key];
      },
    ],
    kinds: [isObject, ({ element }) => (element.tag = any(isObject).tag)],
    losses: [() => true, (place) => swap(place)],
    copies: [() => true, (place) => swap(place, place.element, structuredClone(place.element))],
    moves: [
      isObject,
      (place) => {
        swap(place);
        any(({ tag }) => tag === "ChildrenList").children.push(structuredClone(place.element));
      },
    ],
    nesting: [
      isObject,
      (place) => {
        let inner = place.element;
        const tag = pick([inner.tag, "Folder", "ActorMixer", "RandomSequenceContainer"]);
        for (let depth = pick([1, 1, 1, 40, 120, 300]); depth > 0; depth--) {
          const list = { tag: "ChildrenList", attributes: {}, children: [inner], text: "" };
          const attributes = { Name: `level ${depth}`, ID: `{${depth}-${below(1e6)}}` };
          inner = { tag, attributes, children: [list], text: "" };
        }
        swap(place, inner);
      },
    ],
  } satisfies Record<string, [(element: Element) => boolean, (place: Place) => unknown]>;
}

type Change = keyof ReturnType<typeof changes>;

/** Makes up to `most` changes of the given kinds, anywhere in the .wproj and the work units. */
export function withHostileObjects(
  files: TitleFiles,
  kinds: Change[],
  most: number,
  random: Random,
) {
  const documents = new Map(
    Object.entries(files)
      .filter(([path]) => /\.(wwu|wproj)$/.test(path))
      .map(([path, bytes]) => [path, parseDocument({ shown: path } as never, bytes)]),
  );
  const places = [...documents].flatMap(([path, document]) => placesIn(path, document));
  const table = changes(places, random);
  const changed = new Set<string>();
  for (let edits = 1 + random.below(most); edits > 0; edits--) {
    const [passes, change] = table[random.pick(kinds)];
    const place = random.pick(places.filter(({ element }) => passes(element)));
    if (!place) continue;
    change(place);
    changed.add(place.path);
  }
  // An object may have moved to any file.
  const written = [...documents].filter(([path]) => changed.has(path) || kinds.includes("moves"));
  const texts = written.map(([path, document]) => [path, Buffer.from(xmlOf(document))]);
  return { ...files, ...Object.fromEntries(texts) };
}
