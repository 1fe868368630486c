import { InputError, inputError, type Diagnostic } from "../../../model/diagnostics.ts";
import { folded, isInside, readBytes, type InputFile } from "../../input/file.ts";
import { LIMITS } from "../../input/limits.ts";
import { remembered, type FileMemory } from "../file-memory.ts";
import { Authored } from "./authored.ts";
import { all, first, parseDocument, type Element } from "./element.ts";
import { Project } from "./project.ts";

/** That of Wwise 2017.1. */
const OLDEST_SCHEMA = 80;
/** Where an object that others can refer to is written out. */
const HOMES = new Set(["ChildrenList", "Custom", "Playlist"]);

function openProject(file: InputFile, document: Element): Project {
  const element = first(document, "ProjectInfo/Project");
  if (!element) throw inputError("ERR_BAD_PROJECT", file.shown, "it is not a Wwise project");
  const schema = Number(document.attributes.SchemaVersion);
  if (schema < OLDEST_SCHEMA) {
    const cause = "is from a Wwise older than 2017.1.";
    throw inputError("ERR_PROJECT_VERSION", file.shown, cause);
  }
  return new Project(file, element, schema);
}

/** By GUID. A copy of a file, such as a merge tool leaves, has a name that is not its work unit's. */
function distinctUnits(project: Project, units: Authored[]): Map<string | undefined, Authored> {
  const isCopy = ({ file, name }: Authored): number =>
    Number(!folded(`/${file.path}`).endsWith(folded(`/${name}.wwu`)));
  const distinct = new Map<string | undefined, Authored>();
  for (const unit of units.toSorted((a, b) => isCopy(a) - isCopy(b))) {
    const kept = distinct.get(unit.element.attributes.ID);
    if (!kept) distinct.set(unit.element.attributes.ID, unit);
    else
      project.warn("WARN_WORK_UNIT_COPIES", unit, `is also in ${kept.file.path}, which is used.`);
  }
  return distinct;
}

/** Enters every object in the project, and hangs each nested work unit from its first mention. */
function link(project: Project, units: Map<string | undefined, Authored>): void {
  function enter(object: Authored, depth: number): void {
    if (depth > LIMITS.nesting) {
      const cause = `${object.label} is nested deeper than the limit of ${LIMITS.nesting} levels`;
      throw inputError("ERR_INPUT_LIMIT", object.file.shown, cause);
    }
    project.add(object);
    search(object.element, object, depth);
  }
  function search({ tag, children }: Element, holder: Authored, depth: number): void {
    for (const child of children) {
      const { ID, PersistMode } = child.attributes;
      const nested = PersistMode === "Reference" && units.get(ID);
      if (nested && isNested(nested) && !nested.holder) {
        nested.holder = holder;
        enter(nested, depth + 1);
      } else if (ID && !PersistMode && HOMES.has(tag) && !child.tag.endsWith("Ref")) {
        enter(project.at(child, holder)!, depth + 1);
      } else if (child.tag !== "PluginData") search(child, holder, depth);
    }
  }
  const isNested = ({ element }: Authored): boolean => element.attributes.PersistMode === "Nested";
  for (const unit of units.values()) if (!isNested(unit)) enter(unit, 0);
}

/** `files` are the .wproj and then the work units. One run names all those that are damaged. */
export async function loadProject(
  [main, ...files]: InputFile[],
  memory?: FileMemory,
): Promise<Project> {
  const parse = (file: InputFile): Promise<Element> =>
    remembered(memory, file, async () => parseDocument(file, await readBytes(file)));
  const project = openProject(main, await parse(main));
  // Wwise loads only its own folders, and a stray project may lie in another.
  const folders = [...project.folders.values()];
  const loaded = files.filter(
    ({ path }) => !folders.length || folders.some((folder) => isInside(folded(path), folder)),
  );
  if (loaded.length === 0) {
    const cause = "has no work units beside it.";
    throw inputError("ERR_BAD_PROJECT", main.shown, cause, "Copy the project's whole folder.");
  }
  const units: Authored[] = [];
  const errors: Diagnostic[] = [];
  for (const file of loaded) {
    const document = await parse(file).catch((error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      errors.push(...error.diagnostics);
    });
    units.push(
      ...all(document, "*/WorkUnit").map((element) => new Authored(element, file, project)),
    );
  }
  if (errors.length > 0) throw new InputError(errors);
  link(project, distinctUnits(project, units));
  return project;
}
