// Games are also written in JavaScript, and fed by data, so every public call checks its arguments.
import { DEVELOPMENT } from "./development.ts";

/** What an argument must be. */
export interface Rule {
  /** Completes "must be". A production build drops it. */
  readonly expects: string | false;
  /** A value that fails this is a TypeError. */
  readonly isType: (value: unknown) => boolean;
  /** One that fails only this is a RangeError. */
  readonly isInRange?: (value: never) => boolean;
}

/** A rule for each option. */
export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (!isObject(value)) return String(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (value instanceof Promise) return "a promise (await it first)";
  const { kind } = value;
  return typeof kind === "string" ? `the ${kind} that was given` : "the object that was given";
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Throws an error that names the call and the argument, unless the value follows the rule. */
export function check(call: string, name: string, value: unknown, rule: Rule): void {
  const isType = rule.isType(value);
  if (isType && (rule.isInRange?.(value as never) ?? true)) return;
  const fault = DEVELOPMENT ? `must be ${rule.expects}, not ${describe(value)}` : "is not valid";
  const message = `${call}(): ${name} ${fault}.`;
  throw isType ? new RangeError(message) : new TypeError(message);
}

/** Any option may be undefined. One that has no rule is refused, since it would do nothing. */
export function checkOptions<Options extends object>(
  call: string,
  options: Options,
  rules: NoInfer<Rules<Options>>,
  name = "options",
): void {
  check(call, name, options, PLAIN_OBJECT);
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(rules, key)) {
      const hint = DEVELOPMENT ? ` It takes ${Object.keys(rules).join(", ")}.` : "";
      throw new TypeError(`${call}(): ${name}.${key} is unknown.${hint}`);
    }
    check(call, `${name}.${key}`, value, rules[key as keyof Options]);
  }
}

export function checkList(call: string, name: string, list: unknown, rule: Rule): void {
  check(call, name, list, ARRAY);
  for (const [index, item] of (list as unknown[]).entries()) {
    check(call, `${name}[${index}]`, item, rule);
  }
}

const isNumber = (value: unknown): boolean => typeof value === "number";

/** NaN is in no range. */
export function numberFrom(min: number, max: number): Rule {
  return {
    expects:
      DEVELOPMENT &&
      (max < Infinity ? `a number from ${min} to ${max}` : `a number, ${min} or more`),
    isType: isNumber,
    isInRange: (value: number) => value >= min && value <= max,
  };
}

export function oneOf(...names: string[]): Rule {
  return {
    expects: DEVELOPMENT && `one of ${names.map((name) => `"${name}"`).join(", ")}`,
    isType: STRING.isType,
    isInRange: (value: string) => names.includes(value),
  };
}

export function isRecord(value: unknown, kind: string): boolean {
  return isObject(value) && value.kind === kind;
}

export const NUMBER: Rule = { expects: DEVELOPMENT && "a number", isType: isNumber };
export const FINITE: Rule = {
  expects: DEVELOPMENT && "a finite number",
  isType: isNumber,
  isInRange: (value) => Number.isFinite(value),
};
/** A time or a length of time. Below 0 counts as 0. The limit, 31 years, catches `Date.now()`. */
export const SECONDS: Rule = {
  expects: DEVELOPMENT && "a number of seconds",
  isType: isNumber,
  isInRange: (value: number) => Math.abs(value) <= 1e9,
};
export const BOOLEAN: Rule = {
  expects: DEVELOPMENT && "true or false",
  isType: (value) => typeof value === "boolean",
};
export const STRING: Rule = {
  expects: DEVELOPMENT && "a string",
  isType: (value) => typeof value === "string",
};
export const FUNCTION: Rule = {
  expects: DEVELOPMENT && "a function",
  isType: (value) => typeof value === "function",
};
export const ARRAY: Rule = {
  expects: DEVELOPMENT && "an array",
  isType: (value) => Array.isArray(value),
};
export const PLAIN_OBJECT: Rule = {
  expects: DEVELOPMENT && "an object",
  isType: (value) =>
    Object.prototype.toString.call(value) === "[object Object]" && !("kind" in (value as object)),
};
export const LOCATION: Rule = {
  expects: DEVELOPMENT && "a string or a URL",
  isType: (value) => typeof value === "string" || (isObject(value) && "href" in value),
};
