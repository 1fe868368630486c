import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";

/** TypeScript as JavaScript, with its pure annotations. With `check`, bad syntax is thrown. */
export function stripTypes(code: string, check = false): string {
  // It takes a while to load, and most bundlers strip types themselves.
  const { ts }: typeof TsMorph = createRequire(import.meta.url)("ts-morph");
  const { outputText, diagnostics: [fault] = [] } = ts.transpileModule(code, {
    compilerOptions: { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.ESNext },
    reportDiagnostics: check,
  });
  if (!fault) return outputText;
  const line = code.slice(0, fault.start).split("\n").length;
  throw new SyntaxError(`line ${line}: ${ts.flattenDiagnosticMessageText(fault.messageText, " ")}`);
}
