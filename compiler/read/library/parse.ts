import { printParseErrorCode, visit } from "jsonc-parser";
import { inputError } from "../../model/diagnostics.ts";
import type { Problems } from "./problems.ts";

/** No library nests half as deep. */
const MAX_DEPTH = 64;

const SYNTAX_CAUSES: Partial<Record<string, string>> = {
  InvalidCommentToken: 'JSON has no comments. Use a "notes" key',
  PropertyNameExpected: "expected a key in double quotes, or no comma before this",
  ValueExpected: "expected a value",
  InvalidSymbol: "expected a value, or a key in double quotes",
};

/** `JSON.parse` gives no line for most errors, and drops the first of two equal keys in silence. */
export function parseJson(text: string, problems: Problems): unknown {
  const open: Set<string>[] = [];
  const enter = (): void => {
    if (open.push(new Set()) <= MAX_DEPTH) return;
    const cause = `is nested deeper than the limit of ${MAX_DEPTH} levels.`;
    throw inputError("ERR_INPUT_LIMIT", problems.shown, cause);
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key, _offset, _length, line, _column, pathOf) {
        const keys = open.at(-1)!;
        if (keys.has(key)) {
          problems.error(
            "ERR_DUPLICATE",
            [...pathOf(), key],
            `is given again on line ${line + 1}. Remove one.`,
          );
        }
        if (key === "__proto__")
          problems.error("ERR_BAD_VALUE", [...pathOf(), key], "is a reserved name.");
        keys.add(key);
      },
      onError(code, _offset, _length, line, column) {
        const name = printParseErrorCode(code);
        const cause = SYNTAX_CAUSES[name] ?? name.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
        const place = `line ${line + 1}, column ${column + 1}`;
        throw inputError(
          "ERR_JSON_SYNTAX",
          problems.shown,
          `is not valid JSON at ${place}: ${cause}.`,
        );
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}
