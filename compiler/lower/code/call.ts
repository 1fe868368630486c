import { Call, Imported, type Declaration, type Expression, type Lazy } from "./expression.ts";
import type { Kernel } from "./kernel.ts";

type Exports = typeof Kernel;
type Constructor = (...parameters: never[]) => unknown;

export type ConstructorName = {
  [Name in keyof Exports]: Exports[Name] extends Constructor ? Name : never;
}[keyof Exports];

/** A value that is named or constructed, and not written out. */
export type Reference<Value> = Call<Value> | Declaration<Value> | Imported<Value>;

/** A value written out, with code for its parts. Only a constructor can make a record. */
export type Literal<Value> = Value extends { kind: string } | { unit: object }
  ? never
  : Value extends () => infer Result
    ? Lazy<Result>
    : Value extends object
      ? { [Key in keyof Value]: Code<Value[Key]> }
      : Value;

/** Generated code that gives a `Value`. */
export type Code<Value> = Reference<Value> | Literal<Value>;

/** The fields of a constructor's first argument. */
export type SettingsOf<Name extends ConstructorName> = Literal<Parameters<Exports[Name]>[0]>;

type KeysOf<Value> = Value extends unknown ? keyof Value : never;
type FieldOf<Value, Key> = Value extends unknown ? Value[Key & keyof Value] : never;

/** The fields that `Given` has and `Wanted` lacks. The depth is limited, as a playlist's is not. */
type Strays<Given, Wanted, Path extends unknown[] = []> = Path["length"] extends 4
  ? never
  : Given extends Reference<unknown> | Lazy
    ? never
    : Given extends readonly (infer Item)[]
      ? Strays<Item, FieldOf<Wanted, number>, Path>
      : Given extends object
        ? {
            [Key in keyof Given]-?: Key extends KeysOf<Wanted>
              ? Strays<Given[Key], FieldOf<Wanted, Key>, [...Path, Key]>
              : Key;
          }[keyof Given]
        : never;

/** TypeScript alone lets a stray field through a spread. This makes the name an error, and says why. */
type Exact<Stray> = [Stray] extends [never] ? unknown : { hasNoField: Stray };

/** A call of a constructor of `bankroll/v2`, checked against its signature. */
export function call<
  Name extends ConstructorName,
  Given extends Literal<Parameters<Exports[Name]>> & unknown[],
>(
  name: Name & NoInfer<Exact<Strays<Given, Parameters<Exports[Name]>>>>,
  ...parameters: Given
): Call<ReturnType<Exports[Name]>> {
  return new Call(name, parameters as Expression[]);
}

export function constant<Name extends Exclude<keyof Exports, ConstructorName>>(
  name: Name,
): Imported<Exports[Name]> {
  return new Imported(name);
}
