// Turns a call that takes constants into one that also takes names. Whatever is not a name passes
// as it is, so the call's own checks refuse what is wrong.
import { PLAIN_OBJECT } from "../checks.ts";
import { TARGET } from "../handle-rules.ts";
import { Playing, type Poster } from "../handles.ts";
import type { Session } from "../session.ts";
import { isName, UnknownName, type Table } from "./tables.ts";

export type Resolver = (value: unknown) => unknown;
export type Call = (...values: never[]) => unknown;

export const asGiven: Resolver = (value) => value;

export function from<Found>(
  table: Table<Found>,
  pick: (found: Found) => unknown = asGiven,
): Resolver {
  return (value) => (isName(value) ? pick(table.get(value)) : value);
}

export function field(key: string, resolve: Resolver): Resolver {
  return (value) => {
    const options = value as Record<string, unknown>;
    const hasField = PLAIN_OBJECT.isType(value) && key in options;
    return hasField ? { ...options, [key]: resolve(options[key]) } : value;
  };
}

export function each(resolve: Resolver): Resolver {
  return (value) => (Array.isArray(value) ? value.map((item) => resolve(item)) : value);
}

/** Each resolver is for the argument in its place. An unknown name is thrown. */
export function throwing<Named>(call: Call, ...resolvers: Resolver[]): Named {
  return ((...values: unknown[]) =>
    call(...(values.map((value, at) => (resolvers[at] ?? asGiven)(value)) as never[]))) as Named;
}

/** For a call that returns a promise. */
export function rejecting<Named>(call: Call, ...resolvers: Resolver[]): Named {
  const resolved = throwing<Call>(call, ...resolvers);
  return (async (...values: never[]) => resolved(...values)) as Named;
}

/** What a post of an unknown name returns. */
export function failedPost(session: Session): Playing {
  const playing = new Playing(session);
  session.receive(["ended", playing.id, "failed"]);
  return playing;
}

/** A game's loop goes on past an unknown name: it is reported to the engine of the first argument. */
export function reporting<Named>(call: Call, otherwise?: (session: Session) => unknown): Named {
  return ((...values: never[]) => {
    try {
      return call(...values);
    } catch (error) {
      if (!(error instanceof UnknownName && TARGET.isType(values[0]))) throw error;
      const { session } = values[0] as Poster;
      session.warnOnce(error.code, error.message);
      return otherwise?.(session);
    }
  }) as Named;
}

/** For a call that returns nothing. */
export function warning<Named>(call: Call, ...resolvers: Resolver[]): Named {
  return reporting(throwing<Call>(call, ...resolvers));
}
