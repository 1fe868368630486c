import {
  diagnostic,
  type Diagnostic,
  type Particulars,
  type WarningCode,
} from "../../../model/diagnostics.ts";
import { folded, isInside, type InputFile } from "../../input/file.ts";
import { Authored } from "./authored.ts";
import { all, first, type Element } from "./element.ts";
import { pluginTypeOf } from "./ids.ts";

const NODE_TAG = /^(Sound|ActorMixer|MusicSegment|MusicTrack)$|Container$/;
const PSEUDO_LANGUAGES = ["SFX", "External", "Mixed"];
/** Wwise's own objects for the MIDI inputs of RTPCs, which no work unit holds. */
const MIDI_INPUT = /^\{[\dA-F]{8}-04FA-4149-A36B-37B8A1F2B642\}$/i;

/** A project's files, parsed and linked. */
export class Project {
  /** The .wproj's own object. */
  readonly settings: Authored;
  /** The folded paths of its folders on disk, by the GUIDs that stand for them. */
  readonly folders = new Map<string | undefined, string>();
  /** By tag, or by plug-in type. */
  readonly defaults = new Map<string | number, Authored>();
  /** Every object whose settings have been asked for. */
  readonly used = new Set<Authored>();
  /** Those with an audible setting that the model cannot hold. */
  readonly incomplete = new Set<Authored>();
  /** Nodes with the `ShortID` of an earlier one, as a merge can leave. Each would replace the other. */
  readonly renumbered = new Set<Authored>();
  readonly diagnostics = new Map<string, Diagnostic>();
  platform = "";
  readonly schema: number;
  readonly #nodeIds = new Set<number>();
  readonly #byGuid = new Map<string, Authored>();
  readonly #byElement = new Map<Element, Authored>();

  constructor(file: InputFile, element: Element, schema: number) {
    this.schema = schema;
    this.settings = new Authored(element, file, this);
    for (const list of all(element, "SharedValues/SharedPropertyList")) {
      const { PluginType, ClassName = "" } = list.attributes;
      const key = PluginType === "0" ? ClassName : pluginTypeOf(list);
      this.defaults.set(key, new Authored(list, file, this));
    }
    for (const folder of all(element, "PhysicalFolderList/PhysicalFolder")) {
      const { Path = "" } = folder.attributes;
      this.folders.set(
        first(folder, "WorkUnit")?.attributes.ID,
        folded(Path.replaceAll("\\", "/")),
      );
    }
  }

  /** Lets references find an object. */
  add(object: Authored): void {
    if (this.find(object.element)) return;
    this.#byGuid.set(object.element.attributes.ID?.toUpperCase() ?? "", object);
    if (!NODE_TAG.test(object.tag)) return;
    if (this.#nodeIds.has(object.id)) this.renumbered.add(object);
    this.#nodeIds.add(object.id);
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
    if (MIDI_INPUT.test(ID))
      return new Authored({ ...link, tag: "MidiParameter" }, from.file, this);
    const problem = `refers to "${Name}", which no work unit holds.`;
    return this.warn("WARN_BROKEN_REFERENCE", from, problem);
  }

  /** A folder on disk stands for the work units in it. */
  unitsInFolder(link: Element): Authored[] | undefined {
    const folder = this.folders.get(link.attributes.ID);
    if (folder === undefined) return undefined;
    return this.every("WorkUnit").filter(({ file }) => isInside(folded(file.path), folder));
  }

  warn(
    code: WarningCode,
    { file, label }: Authored,
    problem: string,
    more?: Particulars,
  ): undefined {
    const message = `${file.path}: ${label} ${problem}`;
    this.diagnostics.set(message, diagnostic(code, message, { file: file.path, ...more }));
  }
}
