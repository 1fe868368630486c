import { emptyObjects, type Objects } from "../../model/title.ts";
import type { Source } from "../../model/nodes.ts";
import type { Id, TitleObject } from "../../model/values.ts";
import type { Authored } from "./document/authored.ts";

/** What a sound or a clip plays, once its original has been looked at. */
export interface SourceMedia {
  source: Source;
  /** Absent where there is no audio. */
  seconds?: number;
}

/** What the readers of single objects share. */
export class Reading {
  readonly objects: Objects = emptyObjects();
  /** By a source's object. */
  readonly sources = new Map<Authored, SourceMedia>();
  /** The nodes that some bank holds, each with the names of those banks. */
  readonly nodes: Map<Authored, string[]>;
  /** The default one first. */
  readonly languages: string[];
  /** Those of the object that is being read, which hold whatever it uses. */
  banks: string[] = [];

  constructor(nodes: Map<Authored, string[]>, languages: string[]) {
    this.languages = languages;
    this.nodes = nodes;
  }

  /** Reads a ShareSet, or an object's own instance, the first time that something uses it. */
  use<Value extends TitleObject>(
    home: Map<Id, Value>,
    object: Authored,
    read: (reading: Reading, object: Authored) => Omit<Value, keyof TitleObject>,
  ): Id {
    const { id } = object;
    const known = home.get(id);
    const banks = [...new Set([...(known?.banks ?? []), ...this.banks])].sort();
    // It is entered first, since modulators may drive one another.
    const value = known ?? ({ id } as Value);
    home.set(id, Object.assign(value, { banks }));
    if (!known) Object.assign(value, read(this, object));
    return id;
  }

  /** The IDs of those of these nodes that a bank holds. */
  held(nodes: Authored[]): Id[] {
    return nodes.filter((node) => this.nodes.has(node)).map(({ id }) => id);
  }
}

export function byNumber(left: number, right: number): number {
  return left - right;
}
