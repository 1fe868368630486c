import type { Engine } from "../engine/index.ts";

export function command(engine: Engine, language: string): void {
  engine.options.language = language;
}
