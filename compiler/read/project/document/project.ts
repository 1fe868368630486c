import { inputError, type Diagnostic } from "../../../model/diagnostics.ts";
import { folded, isInside, readEach, type InputFile } from "../../input/file.ts";
import { LIMITS } from "../../input/limits.ts";
import { warning } from "../../title/messages.ts";
import { Authored } from "./authored.ts";
import { all, first, parseDocument, type Element } from "./element.ts";
import { pluginTypeOf } from "./ids.ts";

/** That of Wwise 2017.1. */
const OLDEST_SCHEMA = 76;
const PSEUDO_LANGUAGES = ["SFX", "External", "Mixed"];
/** Where an object is written out, as opposed to mentioned. */
const HOMES = new Set(["ChildrenList", "Custom", "Playlist"]);

/** A project's files, parsed and linked. */
export class Project {
  /** The .wproj's own object. */
  readonly settings: Authored;
  /** The work units that no other holds. */
  readonly workUnits: Authored[] = [];
  /** By tag, or by plug-in type. */
  readonly defaults = new Map<string | number, Authored>();
  /** Every object whose settings have been asked for. */
  readonly used = new Set<Authored>();
  /** Those with an audible setting that the model cannot hold. */
  readonly incomplete = new Set<Authored>();
  readonly diagnostics = new Map<string, Diagnostic>();
  platform = "";
  readonly #byGuid = new Map<string, Authored>();
  readonly #byElement = new Map<Element, Authored>();

  constructor([main, ...units]: [InputFile, Element][]) {
    const [file, document] = main;
    const element = first(document, "ProjectInfo/Project");
    if (!element) throw inputError("ERR_BAD_PROJECT", file.shown, "it is not a Wwise project");
    if (Number(document.attributes.SchemaVersion) < OLDEST_SCHEMA) {
      const cause = "is from a Wwise older than 2017.1. Open it in a later one, and save it.";
      throw inputError("ERR_PROJECT_VERSION", file.shown, cause);
    }
    if (units.length === 0) {
      const cause = "has no work units beside it. Copy the project's whole folder.";
      throw inputError("ERR_BAD_PROJECT", file.shown, cause);
    }
    this.settings = new Authored(element, file, this);
    for (const list of all(element, "SharedValues/SharedPropertyList")) {
      const { PluginType, ClassName = "" } = list.attributes;
      const key = PluginType === "0" ? ClassName : pluginTypeOf(list);
      this.defaults.set(key, new Authored(list, file, this));
    }
    this.#link(units);
  }

  get languages(): string[] {
    return all(this.settings.element, "LanguageList/Language")
      .map(({ attributes }) => attributes.Name ?? "")
      .filter((name) => !PSEUDO_LANGUAGES.includes(name));
  }

  /** The included objects with one of these tags, wherever they are. */
  every(...tags: string[]): Authored[] {
    return [...this.#byGuid.values()].filter((each) => tags.includes(each.tag) && each.included);
  }

  /** The object that an element defines. A nested work unit's is in a file of its own. */
  at(element: Element, holder: Authored): Authored | undefined {
    if (element.attributes.PersistMode === "Reference") {
      const unit = this.follow(element, holder);
      return unit?.holder === holder ? unit : undefined;
    }
    const object = this.#byElement.get(element) ?? new Authored(element, holder.file, this, holder);
    this.#byElement.set(element, object);
    return object;
  }

  find({ attributes: { ID = "" } }: Element): Authored | undefined {
    return this.#byGuid.get(ID.toUpperCase());
  }

  /** As `find`, but reports a reference to nothing. */
  follow(link: Element, from: Authored): Authored | undefined {
    const [target, { ID = "", Name }] = [this.find(link), link.attributes];
    if (target || /^\{[0-]+\}$/.test(ID)) return target;
    const problem = `refers to "${Name}", which no work unit holds. Add the work unit that is missing, or mend the reference in Wwise.`;
    return this.warn("WARN_BROKEN_REFERENCE", from, problem);
  }

  /** A folder on disk stands for the work units in it. */
  unitsInFolder(link: Element): Authored[] | undefined {
    const folder = all(this.settings.element, "PhysicalFolderList/PhysicalFolder").find(
      (each) => first(each, "WorkUnit")?.attributes.ID === link.attributes.ID,
    );
    const path = folder?.attributes.Path?.replaceAll("\\", "/");
    if (path === undefined) return undefined;
    return this.workUnits.filter(({ file }) => isInside(folded(file.path), folded(path)));
  }

  warn(code: `WARN_${string}`, { file, label }: Authored, problem: string): undefined {
    const message = `${file.path}: ${label} ${problem}`;
    this.diagnostics.set(message, warning(code, message, { file: file.path }));
  }

  #link(documents: [InputFile, Element][]): void {
    const units = documents.flatMap(([file, document]) =>
      all(document, "*/WorkUnit").map((element) => new Authored(element, file, this)),
    );
    const distinct = new Map<string | undefined, Authored>();
    // A copy of a file, such as a merge tool leaves, has a name that is not its work unit's.
    for (const unit of units.sort((a, b) => Number(isCopy(a)) - Number(isCopy(b)))) {
      const kept = distinct.get(unit.element.attributes.ID);
      if (!kept) distinct.set(unit.element.attributes.ID, unit);
      else this.warn("WARN_WORK_UNIT_COPIES", unit, `is also in ${kept.file.path}, which is used.`);
    }
    const isNested = ({ element }: Authored): boolean =>
      element.attributes.PersistMode === "Nested";
    const linked = new Set<Authored>();

    const enter = (object: Authored, depth: number): void => {
      if (depth > LIMITS.nesting) {
        const cause = `${object.label} is nested deeper than the limit of ${LIMITS.nesting} levels`;
        throw inputError("ERR_INPUT_LIMIT", object.file.shown, cause);
      }
      if (object.tag === "WorkUnit") linked.add(object);
      const guid = object.element.attributes.ID?.toUpperCase() ?? "";
      if (!this.#byGuid.has(guid)) this.#byGuid.set(guid, object);
      search(object.element, object, depth);
    };
    const search = ({ tag, children }: Element, holder: Authored, depth: number): void => {
      for (const child of children) {
        const { ID, PersistMode } = child.attributes;
        if (PersistMode === "Reference") {
          const nested = distinct.get(ID);
          if (!nested || !isNested(nested) || linked.has(nested)) continue;
          nested.holder = holder;
          enter(nested, depth + 1);
        } else if (ID && HOMES.has(tag) && !child.tag.endsWith("Ref")) {
          enter(this.at(child, holder)!, depth + 1);
        } else if (child.tag !== "PluginData") search(child, holder, depth);
      }
    };
    this.workUnits.push(...[...distinct.values()].filter((unit) => !isNested(unit)));
    for (const unit of this.workUnits) enter(unit, 0);
  }
}

function isCopy({ file, name }: Authored): boolean {
  return !folded(`/${file.path}`).endsWith(folded(`/${name}.wwu`));
}

/** Wwise loads only its own folders, and a stray project may lie in another. */
function isLoaded(main: Element, { path }: InputFile): boolean {
  const folders = all(main, "ProjectInfo/Project/PhysicalFolderList/PhysicalFolder");
  const holds = ({ attributes }: Element): boolean =>
    isInside(folded(path), folded(attributes.Path ?? ""));
  return folders.length === 0 || folders.some(holds);
}

/** `files` are the .wproj and then the work units. */
export async function loadProject([main, ...units]: InputFile[]): Promise<Project> {
  const parse = (files: InputFile[]): Promise<[InputFile, Element][]> =>
    readEach(files, (file, bytes) => [file, parseDocument(file, bytes)]);
  const [settings] = await parse([main]);
  return new Project([
    settings,
    ...(await parse(units.filter((unit) => isLoaded(settings[1], unit)))),
  ]);
}
