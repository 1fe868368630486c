import { descriptionKey, type NamedKind } from "../../model/names.ts";
import type { Catalogue, Subject } from "../metadata/catalogue.ts";
import { TAG_KINDS } from "../metadata/project.ts";
import type { Authored } from "./document/authored.ts";
import { first } from "./document/element.ts";
import type { Project } from "./document/project.ts";

/** A game can use these with no event, so banks' metadata lists them all. */
const SYNC_KINDS: NamedKind[] = [
  "parameter",
  "stateGroup",
  "state",
  "switchGroup",
  "switch",
  "trigger",
];

function subjectOf(object: Authored): Subject | undefined {
  const kind = object.tag === "ExternalSource" ? "externalSource" : TAG_KINDS.get(object.tag);
  const group = kind === "state" || kind === "switch" ? object.parent?.id : undefined;
  return kind && { kind, id: object.id, group };
}

function pathOf({ holder, file, name }: Authored): string {
  const above = holder ? pathOf(holder) : ["", ...file.path.split("/").slice(0, -1)].join("\\");
  return `${above}\\${name}`;
}

/** Adds each object's name, path and notes. */
export function describeProject(project: Project, catalogue: Catalogue): void {
  for (const object of project.every(...TAG_KINDS.keys(), "ExternalSource")) {
    const subject = subjectOf(object)!;
    const notes = first(object.element, "Comment")?.text;
    const description = { name: object.name, path: pathOf(object), notes };
    if (SYNC_KINDS.includes(subject.kind)) catalogue.list(subject, description, object.file.path);
    else catalogue.describe(subject, description);
    if (subject.kind === "plugin") {
      catalogue.typeNamesByPlugin.set(subject.id, object.element.attributes.PluginName);
    }
  }
}

/** The model's objects that play without some setting, theirs or that of a part of them. */
export function incompleteObjects({ incomplete }: Project): Set<string> {
  const keyOf = (object: Authored | undefined): string[] => {
    const subject = object && subjectOf(object);
    return subject
      ? [descriptionKey(subject.kind, subject.id)]
      : object
        ? keyOf(object.holder)
        : [];
  };
  return new Set([...incomplete].flatMap(keyOf));
}
