import { parse, printParseErrorCode, visit } from "jsonc-parser";
import { diagnostic, inputError } from "../../model/diagnostics.ts";
import type { Problems } from "./problems.ts";

/** No library nests half as deep. */
const MAX_DEPTH = 64;
const LENIENT = { allowTrailingComma: true };

export const BACKSLASH_HINT = "A backslash starts an escape, so in a path write / or \\\\";

const SYNTAX_CAUSES: Partial<Record<string, string>> = {
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  CommaExpected: "expected a comma before this",
  ColonExpected: "expected a colon",
  CloseBraceExpected: "a { is never closed",
  CloseBracketExpected: "a [ is never closed",
  EndOfFileExpected: "the top level has ended, perhaps at one } too many",
  UnexpectedEndOfString: "a string has no closing quote",
  InvalidEscapeCharacter: `unknown escape. ${BACKSLASH_HINT}`,
  InvalidUnicode: `unknown escape. ${BACKSLASH_HINT}`,
};

function causeOf(name: string, found: string): string {
  if (name !== "InvalidSymbol")
    return SYNTAX_CAUSES[name] ?? name.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
  if (/^\s/.test(found)) return "a special space, as pasted from a web page. Type a plain one";
  return `${found.slice(0, 40)} is not a value. Keys and text go in straight double quotes`;
}

/**
 * `JSON.parse` gives no line for most errors, and drops the first of two equal keys in silence.
 * A comment or a last comma leaves the meaning clear, so checking goes on past it.
 */
export function parseJson(text: string, problems: Problems): unknown {
  const open: Set<string>[] = [];
  let lastCommaLine: number | undefined;
  let isValid = true;
  const refuse = (line: number, column: number, cause: string, remedy?: string): void => {
    isValid = false;
    const message = `${problems.shown}: is not valid JSON at line ${line + 1}, column ${column + 1}: ${cause}.`;
    problems.add(diagnostic("ERR_JSON_SYNTAX", message, { file: problems.shown, remedy }));
  };
  const enter = (): void => {
    lastCommaLine = undefined;
    if (open.push(new Set()) <= MAX_DEPTH) return;
    const cause = `is nested deeper than the limit of ${MAX_DEPTH} levels.`;
    throw inputError("ERR_INPUT_LIMIT", problems.shown, cause);
  };
  const leave = (_offset: number, _length: number, line: number, column: number): void => {
    if (lastCommaLine !== undefined)
      refuse(line, column, `nothing follows the comma on line ${lastCommaLine + 1}`, "Remove it.");
    lastCommaLine = undefined;
    open.pop();
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onLiteralValue: () => void (lastCommaLine = undefined),
      onSeparator(character, _offset, _length, line) {
        lastCommaLine = character === "," ? line : undefined;
      },
      onComment(_offset, _length, line, column) {
        refuse(line, column, "JSON has no comments", 'Use a "notes" key.');
      },
      onObjectProperty(key, _offset, _length, line, _column, pathOf) {
        const keys = open.at(-1)!;
        if (keys.has(key)) {
          problems.error(
            "ERR_DUPLICATE",
            [...pathOf(), key],
            `is given again on line ${line + 1}.`,
            "Remove one.",
          );
        }
        if (key === "__proto__")
          problems.error("ERR_BAD_VALUE", [...pathOf(), key], "is a reserved name.");
        keys.add(key);
      },
      onError(code, offset, length, line, column) {
        const found = text.slice(offset, offset + length);
        refuse(line, column, causeOf(printParseErrorCode(code), found));
        throw problems.refusal();
      },
    },
    LENIENT,
  );
  return isValid ? JSON.parse(text) : parse(text, [], LENIENT);
}
