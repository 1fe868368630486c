import { format } from "prettier/standalone";
import * as babel from "prettier/plugins/babel";
import * as estree from "prettier/plugins/estree";

/** Prettier's trees for a whole large module take hundreds of megabytes. */
const BATCH_STATEMENTS = 50;

export interface FormattedStatements {
  get(text: string): string | undefined;
  set(text: string, formatted: string): unknown;
}

/** Templates leave blank lines only between statements, and Prettier keeps those and adds none. */
function statementsOf(text: string): string[] {
  return text.trim().split(/\n{2,}/);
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
    const options = { parser: "babel-ts", plugins: [babel, estree], printWidth: 100 };
    const formatted = statementsOf(await format(batch.join("\n\n"), options));
    if (formatted.length !== batch.length) throw new Error("A statement holds a blank line.");
    for (const [index, statement] of batch.entries()) known.set(statement, formatted[index]);
  }
  return `${statements.map((statement) => known.get(statement)).join("\n\n")}\n`;
}
