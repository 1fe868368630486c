import { ts } from "ts-morph";

/** What cannot name a constant in a module, or changes the meaning of an object literal. */
const RESERVED = new Set(
  `__proto__ __esModule arguments await break case catch class const continue debugger default
  delete do else enum eval export extends false finally for function if implements import in
  instanceof interface let new null package private protected public return static super switch
  this throw true try typeof undefined var void while with yield`.split(/\s+/),
);

const TARGET = ts.ScriptTarget.ES2022;

/** The name itself if it is a valid identifier; otherwise the nearest that is. */
export function toIdentifier(name: string): string {
  const cleaned = [...name]
    .map((character) => (ts.isIdentifierPart(character.codePointAt(0)!, TARGET) ? character : "_"))
    .join("");
  if (RESERVED.has(cleaned)) return `${cleaned}_`;
  return cleaned && ts.isIdentifierStart(cleaned.codePointAt(0)!, TARGET) ? cleaned : `_${cleaned}`;
}
