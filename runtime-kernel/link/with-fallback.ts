import { oggOrElse } from "./obtaining/fallback.ts";
import type { Media, SourceLink } from "./records.ts";
import type { Streamed } from "./streamed.ts";

/** @internal */
export function filesOf(source: SourceLink): readonly Media[] {
  return (source as Partial<Streamed>).chunks ?? [source as Media];
}

/** Ogg media, plain or streamed, and the same cut into files that every browser decodes. */
export function withFallback<Source extends SourceLink>(ogg: Source, fallback: SourceLink): Source {
  const fallbacks = filesOf(fallback);
  for (const [index, media] of filesOf(ogg).entries()) {
    Object.assign(media, { obtain: oggOrElse({ ...media }, fallbacks[index]) });
  }
  return ogg;
}
