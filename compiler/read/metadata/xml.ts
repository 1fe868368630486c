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

export interface XmlHandlers {
  open(tag: string, attributes: Record<string, string>): void;
  close(tag: string, text: string): void;
}

/** `skipped` names elements that are of no use. Throws on XML that is not well formed. */
export function scanXml(text: string, skipped: string[], handlers: XmlHandlers): void {
  if (text.includes("<!ENTITY")) throw new Error("it defines XML entities, which Wwise never does");
  const parser = new Parser();
  const texts = [""];
  /** How deep it is inside an element that is skipped. */
  let skipping = 0;

  parser.on("openTag", (tag, readAttributes) => {
    if (texts.length + skipping > DEEPEST_XML) throw new Error("its XML is nested too deeply");
    if (skipping || skipped.includes(tag)) return void skipping++;
    const attributes = readAttributes() || {};
    for (const name in attributes) attributes[name] = decoded(attributes[name]).trim();
    texts.push("");
    handlers.open(tag, attributes);
  });
  parser.on("text", (piece) => {
    if (!skipping) texts[texts.length - 1] += decoded(piece.trim());
  });
  parser.on("cdata", (piece) => {
    if (!skipping) texts[texts.length - 1] += piece;
  });
  parser.on("closeTag", (tag) => (skipping ? skipping-- : handlers.close(tag, texts.pop()!)));
  for (const problem of ["error", "warn"] as const) {
    parser.on(problem, ({ message }, place) => {
      const cause = `line ${place().line + 1}: ${message.slice(0, 120)}`;
      throw new Error(`it is truncated or malformed XML (${cause})`);
    });
  }
  parser.parse(text.replace(/\r\n?/g, "\n"));
}

/** An element with no attributes or children is its text. */
export function parseXml(text: string, skipped: string[] = []): Element {
  const open: Element[] = [{}];
  scanXml(text, skipped, {
    open: (_, attributes) => open.push(attributes),
    close(tag, content) {
      const closed = open.pop()!;
      const hasFields = Object.keys(closed).length > 0;
      if (hasFields && content) closed["#text"] = content;
      addChild(open.at(-1)!, tag, hasFields ? closed : content);
    },
  });
  return open[0];
}
