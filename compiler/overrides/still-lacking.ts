import type { Diagnostic } from "../model/diagnostics.ts";
import { withoutSupplied } from "../model/supplied.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";

/**
 * What the readers said, less what overrides have mended: a response that was given, and media
 * that only a replaced event needed. `missed` is the media that lowering still looked for.
 */
export function stillLacking(
  diagnostics: Diagnostic[],
  title: Title,
  missed: ReadonlySet<Id>,
): Diagnostic[] {
  const reverbs = [...title.plugins.values()].filter(({ response }) => response);
  const ofReverbs = new Set(reverbs.flatMap(({ media }) => media));
  const ofPlugins = new Set([...title.plugins.values()].flatMap(({ media }) => media));
  const hasReplacements = title.overrides?.some(({ replaces }) => replaces) ?? false;
  return withoutSupplied(diagnostics, ({ kind, id }) => {
    if (kind === "plugin") return !!title.plugins.get(id)?.response;
    return ofPlugins.has(id) ? ofReverbs.has(id) : hasReplacements && !missed.has(id);
  });
}
