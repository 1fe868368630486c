import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve, sep } from "node:path";
import ts from "typescript";

const { exports: entries, bin } = JSON.parse(readFileSync("package.json", "utf8"));
const printer = ts.createPrinter({ removeComments: true });

const isOurs = (node: ts.Node) =>
  resolve(node.getSourceFile().fileName).startsWith(resolve("dist") + sep);
const textOf = (node: ts.Node) =>
  printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/^(export |default |declare )+/, "")
    .replace(/import\("[^"]*"\)\./g, "");

/** Each entry's exports, and then the types that those mention and no entry exports. */
function declarations() {
  const typed = Object.entries<any>(entries).filter(([, { types }]) => types);
  const roots = typed.map(([, { types }]) => resolve(types));
  const program = ts.createProgram(roots, {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const targetOf = (symbol: ts.Symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const describe = (symbol: ts.Symbol) => symbol.declarations!.map(textOf).join("\n");

  /** By symbol, the entry that first listed it. */
  const listed = new Map<ts.Symbol, string>();
  const sections = typed.map(([path], index) => {
    const entry = `bankroll${path.slice(1)}`;
    const module = checker.getSymbolAtLocation(program.getSourceFile(roots[index])!)!;
    const exported = checker
      .getExportsOfModule(module)
      .toSorted((a, b) => (a.name < b.name ? -1 : 1));
    const lines = exported.map((symbol) => {
      const target = targetOf(symbol);
      if (listed.has(target)) return `${symbol.name}, as in ${listed.get(target)}`;
      listed.set(target, entry);
      return (symbol.name === target.name ? "" : `${symbol.name}: `) + describe(target);
    });
    return [`# ${entry}`, ...lines];
  });

  const reached = new Set(listed.keys());
  function visit(node: ts.Node) {
    const symbol = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
    const [declaration] = (symbol && targetOf(symbol).declarations) || [];
    const statement =
      declaration && ts.isVariableDeclaration(declaration)
        ? declaration.parent.parent
        : declaration;
    if (statement?.parent && ts.isSourceFile(statement.parent) && isOurs(statement)) {
      reached.add(targetOf(symbol as ts.Symbol));
    }
    ts.forEachChild(node, visit);
  }
  for (const symbol of reached) symbol.declarations!.forEach(visit);
  const mentioned = [...reached].filter((symbol) => !listed.has(symbol)).map(describe);
  return [...sections, ["# Mentioned above, and not exported", ...mentioned.sort()]];
}

function helpOf(...words: string[]) {
  return execFileSync(process.execPath, [bin.bankroll, ...words, "--help"], { encoding: "utf8" });
}

function commands() {
  const names = helpOf()
    .split("Commands:")[1]
    .match(/(?<=^ {2})(?!help)[a-z-]+/gm)!;
  return names.map((name) => {
    const help = helpOf(name);
    return [
      `# ${help.match(/(?<=^Usage: ).*/m)}`,
      ...help.match(/(?<=^ {2})-\S*( \S+)*/gm)!.sort(),
    ];
  });
}

/** The built package's public surface, as text. */
export function apiListing() {
  const conditions = Object.entries<any>(entries).map(([path, targets]) =>
    [path, ...(typeof targets === "string" ? [] : Object.keys(targets))].join(" "),
  );
  const sections = [
    ["# Entries and their conditions", ...conditions],
    ...declarations(),
    ...commands(),
  ];
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}
