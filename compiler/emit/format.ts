import { format } from "prettier/standalone";
import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";

/** Prettier's trees for a whole large module take hundreds of megabytes. */
const BATCH_STATEMENTS = 50;

/** Prettier is slow to place comments, so this one goes through as part of the name that follows. */
const PURE = "/* @__PURE__ */ ";
const PURE_AS_NAME = "pureAnnotation__";

export interface FormattedStatements {
  get(text: string): string | undefined;
  set(text: string, formatted: string): unknown;
}

/** Templates leave blank lines only between statements, and Prettier keeps those and adds none. */
function statementsOf(text: string): string[] {
  return text.trim().split(/\n{2,}/);
}

async function formatCode(code: string): Promise<string> {
  const options = { parser: "babel-ts", plugins: [babel, estree], printWidth: 100 };
  if (code.includes(PURE_AS_NAME)) return format(code, options);
  return (await format(code.replaceAll(PURE, PURE_AS_NAME), options)).replaceAll(
    PURE_AS_NAME,
    PURE,
  );
}

/**
 * Formats the statements that are not `known`, since a module such as `info.ts` changes a little
 * with every bank. No configuration is looked for, so the result is the same in every folder.
 */
export async function formatModule(
  text: string,
  known: FormattedStatements = new Map(),
): Promise<string> {
  const statements = statementsOf(text);
  const fresh = statements.filter((statement) => known.get(statement) === undefined);
  for (let start = 0; start < fresh.length; start += BATCH_STATEMENTS) {
    const batch = fresh.slice(start, start + BATCH_STATEMENTS);
    const formatted = statementsOf(await formatCode(batch.join("\n\n")));
    if (formatted.length !== batch.length) throw new Error("A statement holds a blank line.");
    for (const [index, statement] of batch.entries()) known.set(statement, formatted[index]);
  }
  return `${statements.map((statement) => known.get(statement)).join("\n\n")}\n`;
}
