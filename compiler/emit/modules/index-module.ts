import type { Layout } from "../layout.ts";
import { ModuleFile } from "../module-file.ts";

export function indexModule(layout: Layout, namespaces: Record<string, ModuleFile>): ModuleFile {
  const file = new ModuleFile("index.ts", layout);
  file.writer.writeLine(
    '// esbuild keeps all of a re-exported namespace. With it, `import * as Events from "./events.js"`.',
  );
  for (const [name, { path }] of Object.entries(namespaces)) {
    file.writer.writeLine(`export * as ${name} from ${JSON.stringify(file.specifier(path))};`);
  }
  return file;
}
