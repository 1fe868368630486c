import type { DeclarationHead, Meaning, Problem } from "./head.ts";

/** Any expression of generated code, as later passes see it. An undefined field is left out. */
export type Expression =
  | undefined
  | null
  | boolean
  | number
  | string
  | Call
  | Imported
  | Declaration
  | Lazy
  | readonly Expression[]
  | { readonly [key: string]: Expression };

/** A call of a constructor, from `bankroll/v2` unless `from` names another module. */
export class Call<Value = unknown> {
  /** Never set: it only carries the type. */
  declare readonly gives: Value;
  readonly name: string;
  readonly parameters: readonly Expression[];
  readonly from?: string;

  constructor(name: string, parameters: readonly Expression[], from?: string) {
    this.name = name;
    this.parameters = parameters;
    this.from = from;
  }
}

/** A constant of `bankroll/v2`. */
export class Imported<Value = unknown> {
  declare readonly gives: Value;
  readonly constant: string;

  constructor(constant: string) {
    this.constant = constant;
  }
}

/** A reference that is printed as `() => target`, so that it may close a cycle. */
export class Lazy<Value = unknown> {
  target!: Declaration<Value>;
}

/** One named constant of generated code. */
export class Declaration<Value = unknown> {
  declare readonly gives: Value;
  readonly head: DeclarationHead;
  value: Expression;
  readonly meaning: Meaning = {};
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
  code: Expression,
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
