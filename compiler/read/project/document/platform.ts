import { diagnostic, inputError, type Diagnostic } from "../../../model/diagnostics.ts";
import { all } from "./element.ts";
import type { Project } from "./project.ts";

/** A project is nearly always designed on, and made whole for, a desktop platform. */
const PREFERRED = ["Web", "Windows", "Mac"];

/** The first of `names` that is one of the project's platforms, or what one derives from. */
function findPlatform({ settings }: Project, names: string[]): string | undefined {
  const platforms = all(settings.element, "Platforms/Platform").map(({ attributes }) => attributes);
  const found = names.map((wanted) => {
    const same = (name?: string): boolean => name?.toLowerCase() === wanted.toLowerCase();
    return (
      platforms.find(({ Name }) => same(Name)) ??
      platforms.find(({ ReferencePlatform }) => same(ReferencePlatform))
    );
  });
  return found.find(Boolean)?.Name;
}

/** The one that some banks were made for, or failing that the usual choice. */
export function likeliestPlatform(project: Project, names: string[]): string {
  return findPlatform(project, names) ?? choosePlatform(project, undefined, []);
}

export function choosePlatform(
  project: Project,
  wanted: string | undefined,
  notes: Diagnostic[],
): string {
  const { element, file } = project.settings;
  const names = all(element, "Platforms/Platform").map(({ attributes }) => attributes.Name ?? "");
  const chosen = findPlatform(project, wanted ? [wanted] : [...PREFERRED, ...names]);
  if (wanted && !chosen) {
    const cause = `has no platform "${wanted}".`;
    throw inputError(
      "ERR_CHOOSE_PLATFORM",
      file.shown,
      cause,
      `Pass --platform with one of: ${names.join(", ")}`,
    );
  }
  if (!wanted && names.length > 1) {
    const message = `Using the ${chosen} platform, of: ${names.join(", ")}.`;
    notes.push(diagnostic("INFO_PLATFORM_CHOSEN", message));
  }
  return chosen ?? "";
}
