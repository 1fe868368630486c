/** An XML element or a JSON object: attributes and children alike are its fields. */
export type Element = Record<string, unknown>;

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

/** XML wraps a list's items in one more element than JSON does. */
export function itemsOf(list: unknown): Element[] {
  return isElement(list) ? Object.values(list).flatMap(elementsOf) : elementsOf(list);
}
