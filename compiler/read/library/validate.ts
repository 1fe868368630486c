import type { z } from "zod";
import type { ErrorCode } from "../../model/diagnostics.ts";
import { pathText, type JsonPath, type Problems } from "./problems.ts";
import { librarySchema, type LibraryJson } from "./schema.ts";
import { reportUnknownKeys } from "./unknown-keys.ts";

type Issue = z.core.$ZodIssue;

const TYPE_WORDS: Partial<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  object: "an object",
  record: "an object",
};

/** Lists whose items mean something else, or nothing, once one has gone. */
const WHOLE_LISTS = new Set<PropertyKey>([
  "playlist",
  "treeNodes",
  "routes",
  "argumentGroups",
  "points",
]);

function valueAt(root: unknown, path: JsonPath): unknown {
  return path.reduce(
    (value, step) => (value as Record<PropertyKey, unknown> | undefined)?.[step],
    root,
  );
}

/** The forms that a value may take differ in JSON type, so at most one of them was meant. */
function leavesOf(issue: Issue, above: JsonPath = []): Issue[] {
  const path = [...above, ...issue.path];
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return [{ ...issue, path }];
  const forms = issue.errors.map((form) => form.flatMap((inner) => leavesOf(inner, path)));
  const isOther = ({ code, path: at }: Issue): boolean =>
    code === "invalid_type" && at.length === path.length;
  const meant = forms.findLast((form) => !form.some(isOther));
  if (meant) return meant;
  const types = forms
    .flat()
    .flatMap((inner) => ("expected" in inner ? inner.expected.split("|") : []));
  return [{ code: "invalid_type", path, message: "", expected: [...new Set(types)].join("|") }];
}

function causeOf(issue: Issue, value: unknown): [code: ErrorCode, cause: string] {
  const given = JSON.stringify(value)?.slice(0, 60);
  const bad = (rule: string): [ErrorCode, string] => [
    "ERR_BAD_VALUE",
    `${given === undefined ? "is missing: it" : `is ${given}, and`} must be ${rule}.`,
  ];
  const oneOf = (values: readonly unknown[]): string =>
    values.map((each) => JSON.stringify(each)).join(" or ");
  switch (issue.code) {
    case "too_big":
      if (issue.origin === "array") return bad(`a list of at most ${issue.maximum}`);
      return [
        "ERR_OUT_OF_RANGE",
        `is ${given}, which is out of range: it must be at most ${issue.maximum}.`,
      ];
    case "too_small": {
      if (issue.origin !== "number") return ["ERR_BAD_VALUE", "must not be empty."];
      const bound = `${issue.inclusive ? "at least" : "above"} ${issue.minimum}`;
      return ["ERR_OUT_OF_RANGE", `is ${given}, which is out of range: it must be ${bound}.`];
    }
    case "invalid_type":
      return bad(
        issue.expected
          .split("|")
          .map((type) => TYPE_WORDS[type] ?? `a ${type}`)
          .join(" or "),
      );
    case "invalid_value":
      return bad(oneOf(issue.values));
    case "invalid_union":
      return bad(oneOf("options" in issue ? (issue.options as unknown[]) : []));
    case "invalid_key":
      return ["ERR_BAD_VALUE", "has no name."];
    default:
      return ["ERR_BAD_VALUE", `${issue.message.replace(/^Invalid/, "is not a valid")}.`];
  }
}

/** The value at `path` or, if it is absent or cannot go alone, the nearest that holds it. */
function removable(root: unknown, path: JsonPath): JsonPath {
  let held = path;
  const isPlaced = (): boolean => typeof held.at(-1) === "number" && WHOLE_LISTS.has(held.at(-2)!);
  while (held.length > 0 && (isPlaced() || valueAt(root, held) === undefined))
    held = held.slice(0, -1);
  return held;
}

function remove(root: unknown, paths: JsonPath[]): void {
  const holders = paths.map((path) => valueAt(root, path.slice(0, -1)) as object);
  for (const [index, path] of paths.entries()) Reflect.deleteProperty(holders[index], path.at(-1)!);
  for (const list of new Set(holders)) {
    if (!Array.isArray(list)) continue;
    const kept = list.flat(0);
    Object.assign(list, kept).length = kept.length;
  }
}

/** Reports what is invalid, and returns the rest so that its references can be checked too. */
export function validate(json: unknown, problems: Problems): LibraryJson {
  for (let isFirst = true; ; isFirst = false) {
    const result = librarySchema.safeParse(json);
    if (result.success) return result.data;
    const issues = result.error.issues.flatMap((issue) => leavesOf(issue));
    if (isFirst) reportUnknownKeys(json, issues, problems);
    const invalid: JsonPath[] = [];
    const unknown: JsonPath[] = [];
    for (const issue of issues) {
      if (issue.code === "unrecognized_keys") {
        for (const key of issue.keys) unknown.push([...issue.path, key]);
        continue;
      }
      // Whatever is missing because it was set aside has been reported.
      if (isFirst || !problems.isDamaged(issue.path)) {
        const [code, cause] = causeOf(issue, valueAt(json, issue.path));
        problems.error(code, issue.path, cause);
      }
      invalid.push(removable(json, issue.path));
    }
    problems.setAside([...new Map(invalid.map((path) => [pathText(path), path])).values()]);
    if (invalid.some((path) => path.length === 0)) return librarySchema.parse({});
    remove(json, [...unknown, ...invalid]);
  }
}
