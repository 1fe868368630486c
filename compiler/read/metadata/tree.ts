import { XMLParser, XMLValidator } from "fast-xml-parser";

/** An XML element or a JSON object: attributes and children alike are its fields. */
export type Element = Record<string, unknown>;

/** Each level of a Wwise hierarchy is two levels of XML. */
const DEEPEST_XML = 400;

export function isElement(value: unknown): value is Element {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** One child and a list of them look alike. */
export function elementsOf(value: unknown): Element[] {
  return (Array.isArray(value) ? value : [value]).filter(isElement);
}

export function textField(element: Element, field: string): string | undefined {
  const value = element[field];
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

/** `unparsed` names elements whose content is of no use. Throws on XML that is not well formed. */
export function parseXml(text: string, unparsed: string[] = []): Element {
  if (text.includes("<!ENTITY")) throw new Error("it defines XML entities, which Wwise never does");
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true) {
    const cause = verdict.err.msg.replace(/\s+/g, " ").slice(0, 120);
    throw new Error(`it is truncated or malformed XML (line ${verdict.err.line}: ${cause})`);
  }
  return new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    // Without this, numeric references such as &#233; stay as typed.
    htmlEntities: true,
    maxNestedTags: DEEPEST_XML,
    stopNodes: unparsed.map((tag) => `*.${tag}`),
  }).parse(text);
}
