import type { Diagnostic } from "../model/diagnostics.ts";
import type { NamedKind } from "../model/names.ts";
import type { Randomised } from "../model/values.ts";

/** An expression of generated code. A field that is undefined is left out. */
export type Code =
  | undefined
  | null
  | boolean
  | number
  | string
  | Call
  | Declaration
  | Lazy
  | readonly Code[]
  | Fields;

export interface Fields {
  readonly [key: string]: Code;
}

/** A call of a constructor, from `bankroll/v2` unless `from` names another module. */
export class Call {
  readonly name: string;
  readonly parameters: readonly Code[];
  readonly from?: string;

  constructor(name: string, parameters: readonly Code[], from?: string) {
    this.name = name;
    this.parameters = parameters;
    this.from = from;
  }
}

export function call(name: string, ...parameters: Code[]): Call {
  return new Call(name, parameters);
}

/** A reference that is printed as `() => target`, so that it may close a cycle. */
export class Lazy {
  target!: Declaration;
}

export interface Problem {
  diagnostic: Diagnostic;
  /** Something that an event should start or process cannot be, which lowers its support. */
  lowersSupport: boolean;
}

export interface DeclarationHead {
  /** What it is, as a camelCase word or two: "sound", "bus", "chain". With `id`, unique. */
  role: string;
  id: number | string;
  /** Its type in `bankroll/v2`. */
  type: string;
  /** Its Wwise name, from which the constant's name is made. */
  name?: string;
  /** The Wwise object that it stands for. */
  place?: { kind: NamedKind; id: number; banks?: readonly string[] };
  /** Lines of its doc comment. */
  doc?: (string | undefined)[];
  /** It is printed as a function that returns its value. */
  factory?: boolean;
  /** It makes sound by itself: media or a source plug-in. */
  sounds?: boolean;
}

/** One named constant of generated code. */
export class Declaration {
  readonly head: DeclarationHead;
  value: Code;
  readonly problems = new Set<Problem>();

  constructor(head: DeclarationHead) {
    this.head = head;
  }
}

export interface Mentions {
  eager: Declaration[];
  lazy: Declaration[];
  calls: Call[];
}

/** What an expression mentions directly. */
export function mentionsOf(
  code: Code,
  found: Mentions = { eager: [], lazy: [], calls: [] },
): Mentions {
  if (code instanceof Declaration) found.eager.push(code);
  else if (code instanceof Lazy) found.lazy.push(code.target);
  else if (code instanceof Call) {
    found.calls.push(code);
    mentionsOf(code.parameters, found);
  } else if (code && typeof code === "object") {
    for (const part of Object.values(code)) mentionsOf(part, found);
  }
  return found;
}

/** Leaves out a value that equals the kernel's default. */
export function unless<Value extends Code>(value: Value, usual: Code): Value | undefined {
  return value === usual ? undefined : value;
}

/** Leaves out false and 0. */
export function ifSet<Value extends Code>(value: Value): Value | undefined {
  return value || undefined;
}

/** Drops absent items, and leaves out a list with none. */
export function listOf(items: readonly Code[]): Code[] | undefined {
  const present = items.filter((item) => item !== undefined);
  return present.length ? present : undefined;
}

export function randomised({ value, random }: Randomised, usual = 0): Code {
  return random && (random.min || random.max)
    ? [value, random.min, random.max]
    : unless(value, usual);
}
