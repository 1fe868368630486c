import { nameOrId } from "../../model/names.ts";
import type { Source } from "../../model/nodes.ts";
import type { Place } from "../analysis/survey.ts";
import { call, type Reference } from "../code/call.ts";
import type { Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { listOf } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";
import { lowerMedia, mediaFor, reportMissingMedia } from "./media.ts";
import { lowerPlugin } from "./plugins.ts";

function lowerGenerator(
  lowering: Lowering,
  id: number,
  owner: Place,
): Declaration<Kernel.SourceLink> | undefined {
  const lowered = lowerPlugin(lowering, id, owner, "source");
  if (!lowered) return undefined;
  const place: Place = { kind: "plugin", id, banks: lowering.title.plugins.get(id)?.banks };
  return lowering.declare(lowering.headOf("source", "SourceLink", place), ({ meaning }) => {
    meaning.performs = true;
    return call("generator", { plugin: lowered.plugin, modifiers: listOf(lowered.modifiers) });
  });
}

export function lowerExternalSource(
  lowering: Lowering,
  id: number,
): Declaration<Kernel.ExternalSource> {
  const head = lowering.headOf("external", "ExternalSource", { kind: "externalSource", id });
  const name = nameOrId(lowering.title.descriptions, "externalSource", id);
  return lowering.declare(head, ({ meaning }) => {
    meaning.performs = true;
    return call("externalSource", { id, name });
  });
}

/** What a sound or clip plays; undefined, with a diagnostic, if that is nothing. */
export function lowerSource(
  lowering: Lowering,
  source: Source,
  owner: Place,
  byLanguage: Record<string, Source> = {},
): Reference<Kernel.SourceLink> | undefined {
  if (source.kind === "plugin") return lowerGenerator(lowering, source.plugin, owner);
  if (source.kind === "midi")
    return lowering.silenced(
      "WARN_MISSING_MEDIA",
      owner,
      "has MIDI as its source, which only a music track can play.",
    );
  if (source.kind === "external") return lowerExternalSource(lowering, source.cookie);

  const { languages } = lowering.title;
  const wanted = (languages.length ? languages : [undefined]).map((language) => {
    const own =
      language !== undefined && Object.hasOwn(byLanguage, language) ? byLanguage[language] : source;
    const id = own.kind === "media" ? own.media : source.media;
    return { language, id, media: mediaFor(lowering, id, language) };
  });
  const found = wanted.filter(({ media }) => media);
  if (!found.length && source.media === 0) {
    return lowering.silenced("WARN_MISSING_MEDIA", owner, "has no audio.", {
      cause: "Sounds have no source",
      remedy: "Give the sound a source in Wwise, and generate its bank again.",
    });
  }
  if (!found.length) return reportMissingMedia(lowering, source, owner);
  for (const { language, id, media } of wanted)
    if (!media) reportMissingMedia(lowering, { ...source, media: id }, owner, language);

  if (found.every(({ media }) => media === found[0].media))
    return lowerMedia(lowering, found[0].media!);
  const variants = found.map(
    ({ language, media }) => [language!, lowerMedia(lowering, media!)] as const,
  );
  return call("localised", { variants });
}
