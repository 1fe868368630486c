import { resolve } from "node:path";

const PREFIX = "#unit/";

/**
 * Lets tests run the kernel from source, with no build: `#unit/<path>` becomes a unit whose text
 * only hands the registry that source module.
 */
export function sourceUnits() {
  return {
    name: "source-units",
    enforce: "pre" as const,
    resolveId: (id: string) => (id.startsWith(PREFIX) ? `\0unit:${id.slice(PREFIX.length)}` : null),
    load(id: string) {
      if (!id.startsWith("\0unit:")) return null;
      const path = id.slice("\0unit:".length);
      const file = resolve(
        "runtime-kernel",
        path === "engine" ? "engine/index.ts" : `units/${path}.ts`,
      );
      const name = JSON.stringify(`source.${path}`);
      const text = `globalThis.source[${name}] = sourceUnits[${name}];`;
      // The worklet's processor cannot be evaluated outside a worklet.
      const source =
        path === "worklet" ? "const unit = {};" : `import * as unit from ${JSON.stringify(file)};`;
      return `${source}
        (globalThis.sourceUnits ??= {})[${name}] = { ...unit };
        export default { kind: "unit", name: ${name}, text: ${JSON.stringify(text)} };`;
    },
  };
}
