import { basename } from "node:path";

/** What the dev server tells the page just before it replaces modules. */
export const REGENERATED = "bankroll:regenerated";

/** No name of a title's has a dollar sign on both sides of "bankroll". */
const OWN = "$bankroll$";

const FINDER = /^export (const (find\w+))/gm;
const TABLE = /(?<=^const )\w+Table\b/gm;

/** A game keeps the finders that it first imported, so those are made to call the newest. */
function withLiveFinders(code: string, title: number): string {
  const exports = [...code.matchAll(FINDER)].map(
    ([, , name]) => `const ${OWN}${name} = ${OWN}.liveFinder("${title} ${name}", ${name});
export { ${OWN}${name} as ${name} };`,
  );
  const tables = (code.match(TABLE) ?? []).map(
    (name) => `${OWN}.replaceTable("${title} ${name}", ${name});`,
  );
  return [code.replace(FINDER, "$1"), ...exports, ...tables].join("\n");
}

/** Makes a generated module, by its path in the title, replace itself with no reload. */
export function withHotReplacement(code: string, path: string, title: number): string {
  return `${path === "names.ts" ? withLiveFinders(code, title) : code}
import * as ${OWN}exports from ${JSON.stringify(`./${basename(path)}`)};
import * as ${OWN} from "bankroll/internal";
${OWN}.replaceRecords(${title}, ${JSON.stringify(path)}, ${OWN}exports);
import.meta.hot?.on("${REGENERATED}", ${OWN}.closeOverlay);
import.meta.hot?.accept();
`;
}
