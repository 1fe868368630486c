import { inputError } from "../../../model/diagnostics.ts";
import type { Id, Randomised, Range } from "../../../model/values.ts";
import type { InputFile } from "../../input/file.ts";
import { defaultOf } from "./defaults.ts";
import { all, first, type Element } from "./element.ts";
import { idFromGuid, idOf, pluginTypeOf } from "./ids.ts";
import type { Project } from "./project.ts";
import { LARGEST_NUMBER, RANGES } from "./ranges.ts";

/** They arrange a project, and have no part in its sound. */
export const GROUPINGS = ["WorkUnit", "Folder"];

/** From Wwise 2025.1, a list of references holds a slot for each, with one of these. */
const SLOT_REFERENCES = ["PlaylistObject", "Argument", "EntryPathObject"];

/** One object of a project, as it is on the platform that is being read. */
export class Authored {
  readonly element: Element;
  readonly file: InputFile;
  readonly project: Project;
  /** What holds it: another object, a folder or a work unit. */
  holder?: Authored;
  #properties?: Map<string, Element>;

  constructor(element: Element, file: InputFile, project: Project, holder?: Authored) {
    this.element = element;
    this.file = file;
    this.project = project;
    this.holder = holder;
  }

  get tag(): string {
    return this.element.tag;
  }

  get name(): string {
    return this.element.attributes.Name ?? "";
  }

  /** The ID that banks give it. */
  get id(): Id {
    return this.project.renumbered.has(this) ? idFromGuid(this.element) : idOf(this.element);
  }

  /** The object above it, past any folders and work units. */
  get parent(): Authored | undefined {
    const { holder } = this;
    return holder && GROUPINGS.includes(holder.tag) ? holder.parent : holder;
  }

  /** For messages. An object with no name of its own goes by its holder's. */
  get label(): string {
    if (this.name || !this.holder) return `${this.tag} "${this.name}"`;
    return `${this.tag} of ${this.holder.label}`;
  }

  /** False where it, or anything that holds it, is excluded from the platform. */
  get included(): boolean {
    return this.typed("Inclusion") !== "False" && (this.holder?.included ?? true);
  }

  /** The properties that its file mentions. */
  get properties(): Map<string, Element> {
    if (!this.#properties) {
      const listed = all(this.element, "PropertyList/Property");
      this.#properties = new Map(listed.map((each) => [each.attributes.Name ?? "", each]));
    }
    return this.#properties;
  }

  /** The value in its file, if there is one. */
  typed(name: string): string | undefined {
    const property = this.properties.get(name);
    return (
      property && (property.attributes.Value ?? this.elements("ValueList/Value", property)[0]?.text)
    );
  }

  /** The project's own default for objects of its class. */
  initial(name: string): string | undefined {
    const isPlugin = this.tag === "Effect" || this.tag === "SourcePlugin";
    return this.project.defaults.get(isPlugin ? pluginTypeOf(this.element) : this.tag)?.typed(name);
  }

  text(name: string): string {
    this.project.used.add(this);
    return this.typed(name) ?? this.initial(name) ?? "";
  }

  number(name: string, fallback: number = defaultOf(this.tag, name)): number {
    const text = this.text(name);
    return text === "" ? fallback : this.parse(text, name);
  }

  flag(name: string): boolean {
    return this.number(name) !== 0;
  }

  /** The one of `choices` that a property numbers. */
  choice<Choice>(name: string, choices: Partial<Record<number, Choice>>): Choice {
    const value = this.number(name);
    return choices[value] ?? this.refuse(name, `${value}`, "which is not one of its choices");
  }

  /** A number that is the text of an element, as in a curve's point. */
  numberIn(element: Element | undefined, tag: string): number {
    return this.parse(first(element, tag)?.text ?? "0", tag);
  }

  parse(text: string, name: string): number {
    if (/^(true|false)$/i.test(text)) return Number(/^t/i.test(text));
    const value = text === "" ? NaN : Number(text);
    if (!(Math.abs(value) <= LARGEST_NUMBER)) this.refuse(name, text, "where a number should be");
    const { min = value, max = value } = RANGES.get(name) ?? {};
    if (value < min || value > max) this.refuse(name, text, `which is not from ${min} to ${max}`);
    return value;
  }

  refuse(name: string, text: string, fault: string): never {
    const cause = `${this.label} has "${text.slice(0, 40)}" as its ${name}, ${fault}.`;
    throw inputError("ERR_BAD_PROJECT", this.file.shown, cause, "Set it again in Wwise.");
  }

  /** A property's randomiser, if it is on. */
  range(name: string): Range | undefined {
    const property = this.properties.get(name);
    const modifier = property && this.inner("ModifierList/ModifierInfo/Modifier", property)[0];
    if (!modifier?.flag("Enabled")) return undefined;
    const range = { min: modifier.number("Min"), max: modifier.number("Max") };
    return range.min === 0 && range.max === 0 ? undefined : range;
  }

  randomised(name: string): Randomised {
    const [value, random] = [this.number(name), this.range(name)];
    return random ? { value, random } : { value };
  }

  /** The elements at a path, less those of other platforms. */
  elements(path: string, from: Element = this.element): Element[] {
    return all(
      from,
      path,
      ({ attributes: { Platform = "Linked" } }) =>
        Platform === "Linked" || Platform === this.project.platform,
    );
  }

  /** The objects that are written out at a path. */
  inner(path: string, from: Element = this.element): Authored[] {
    return this.elements(path, from).flatMap((element) => this.project.at(element, this) ?? []);
  }

  /** The objects that the references at a path point to, less those that do not exist. */
  targets(path: string, from: Element = this.element): Authored[] {
    return this.elements(path, from).flatMap((link) => this.project.follow(link, this) ?? []);
  }

  /** `olderPath` is where the reference lay before Wwise listed it with the others. */
  reference(name: string, olderPath?: string): Authored | undefined {
    this.project.used.add(this);
    const entry = this.named("ReferenceList/Reference", name);
    if (entry) return this.inner("Custom/*", entry)[0] ?? this.targets("ObjectRef", entry)[0];
    return olderPath ? this.targets(olderPath)[0] : undefined;
  }

  /** One of its lists of objects, in any of the forms that Wwise has given them. */
  list(name: string, olderPath?: string): Authored[] {
    const list = this.named("ObjectLists/ObjectList", name);
    const older = olderPath ? this.elements(olderPath) : [];
    return (list ? this.elements("*", list) : older).flatMap((item) => {
      const held = item.tag === "Reference" ? (first(item, "Local/*") ?? first(item, "*")) : item;
      if (!held) return [];
      if (held.tag.endsWith("Ref")) return this.project.follow(held, this) ?? [];
      const object = this.project.at(held, this)!;
      const slot = SLOT_REFERENCES.find((each) => object.named("ReferenceList/Reference", each));
      return slot ? (object.reference(slot) ?? []) : object;
    });
  }

  /** What it holds directly, folders and work units too. */
  held(): Authored[] {
    return this.inner("ChildrenList/*");
  }

  /** The included objects below it, past any folders and work units. */
  children(): Authored[] {
    return this.held()
      .filter((child) => child.typed("Inclusion") !== "False")
      .flatMap((child) => (GROUPINGS.includes(child.tag) ? child.children() : child));
  }

  named(path: string, name: string): Element | undefined {
    return this.elements(path).find(({ attributes }) => attributes.Name === name);
  }
}
