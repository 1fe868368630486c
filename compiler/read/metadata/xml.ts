import { decode, Parser } from "saxen";
import type { Element } from "./tree.ts";

/** Each level of a Wwise hierarchy is two levels of XML. */
const DEEPEST_XML = 400;

/** `decode` cuts a character beyond 16 bits short, so those are replaced first. */
function decoded(text: string): string {
  if (!text.includes("&")) return text;
  return decode(
    text.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits) => {
      const point = Number(`0${digits}`);
      return point > 0xffff && point <= 0x10ffff ? String.fromCodePoint(point) : reference;
    }),
  );
}

function addChild(parent: Element, tag: string, child: Element | string): void {
  const earlier = Object.hasOwn(parent, tag) ? parent[tag] : undefined;
  if (Array.isArray(earlier)) earlier.push(child);
  else if (tag !== "__proto__") parent[tag] = earlier === undefined ? child : [earlier, child];
}

/**
 * An element with no attributes or children is its text. `skipped` names elements that are of no
 * use. Throws on XML that is not well formed.
 */
export function parseXml(text: string, skipped: string[] = []): Element {
  if (text.includes("<!ENTITY")) throw new Error("it defines XML entities, which Wwise never does");
  const parser = new Parser();
  const open = [{ element: {} as Element, text: "", hasFields: false }];
  /** How deep it is inside an element that is skipped. */
  let skipping = 0;

  parser.on("openTag", (tag, attributes) => {
    if (open.length + skipping > DEEPEST_XML) throw new Error("its XML is nested too deeply");
    if (skipping || skipped.includes(tag)) return void skipping++;
    const element = attributes() || {};
    let hasFields = false;
    for (const name in element) {
      element[name] = decoded(element[name]).trim();
      hasFields = true;
    }
    open.push({ element, text: "", hasFields });
  });
  parser.on("text", (piece) => {
    if (!skipping) open.at(-1)!.text += decoded(piece.trim());
  });
  parser.on("cdata", (piece) => {
    if (!skipping) open.at(-1)!.text += piece;
  });
  parser.on("closeTag", (tag) => {
    if (skipping) return void skipping--;
    const closed = open.pop()!;
    const parent = open.at(-1)!;
    if (closed.hasFields && closed.text) closed.element["#text"] = closed.text;
    addChild(parent.element, tag, closed.hasFields ? closed.element : closed.text);
    parent.hasFields = true;
  });
  for (const problem of ["error", "warn"] as const) {
    parser.on(problem, ({ message }, place) => {
      const cause = `line ${place().line + 1}: ${message.slice(0, 120)}`;
      throw new Error(`it is truncated or malformed XML (${cause})`);
    });
  }
  parser.parse(text.replace(/\r\n?/g, "\n"));
  return open[0].element;
}
