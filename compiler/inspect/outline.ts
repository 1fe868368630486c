/** One line of text, and the lines that hang under it. */
export interface Outline {
  text: string;
  children: Outline[];
}

export function line(text: string, children: Outline[] = []): Outline {
  return { text, children };
}

/** Joins the parts that apply. */
export function phrase(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(", ");
}

export function drawOutline({ text, children }: Outline): string[] {
  const below = children.flatMap((child, index) => {
    const [branch, trunk] = index === children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return drawOutline(child).map((row, rowIndex) => (rowIndex === 0 ? branch : trunk) + row);
  });
  return [text, ...below];
}

export function prefixed(prefix: string, { text, children }: Outline): Outline {
  return line(`${prefix}${text}`, children);
}

/** What one kind of node adds to its line, and under it. */
export interface Contents {
  facts: (string | false | undefined)[];
  lines: Outline[];
}
