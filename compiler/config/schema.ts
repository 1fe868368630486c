import { z } from "zod";
import { InputError } from "../model/diagnostics.ts";
import { WARNING_LEVELS } from "../warning-levels.ts";
import type { Config } from "./types.ts";

const text = z.string().min(1);

const title = z
  .strictObject({
    input: z.union([text, z.array(text).min(1)], "Give a path or a list of paths"),
    out: text,
    format: z.enum(["ts", "js"]),
    platform: text,
    languages: z.array(text),
    names: z.array(text),
    project: text,
    codec: z.enum(["lossless", "opus"]),
    bitrate: z.number().min(6).max(510),
    channels: z.enum(["stereo", "quad", "5.1", "7.1"]),
    fallback: z.literal("flac"),
    workletFiles: z.boolean(),
    impulses: z.record(text, text),
    plugins: z.record(
      text,
      z.strictObject({ from: text, export: text, seconds: z.number().min(0).optional() }),
    ),
    lookup: z.array(text),
    importExtension: z.enum(["js", "none"]),
    strict: z.boolean(),
    warnings: z.record(z.string().regex(/^(WARN|INFO)_[A-Z\d_]+$/), z.enum(WARNING_LEVELS)),
  })
  .partial();

const config = title
  .extend({
    titles: z.array(title).min(1),
    assetsDir: z
      .string()
      .regex(/^[\w-][\w.-]*(\/[\w-][\w.-]*)*$/, 'Give a relative path, such as "static/audio"'),
    pack: z.boolean(),
  })
  .partial();

function faultOf(issue: z.core.$ZodIssue): string {
  const place = z.core.toDotPath(issue.path);
  if (issue.code === "invalid_key" && issue.path.at(-2) === "warnings") {
    return `${place} is not a code that starts with WARN_ or INFO_. Errors have no level.`;
  }
  if (issue.code !== "unrecognized_keys") return `${place || "the config"}: ${issue.message}.`;
  const keys = issue.keys.map((key) => `"${key}"`).join(", ");
  const known = issue.path.includes("plugins")
    ? ["from", "export", "seconds"]
    : Object.keys((place ? title : config).shape);
  return `unknown key ${keys}${place && ` in ${place}`}. The keys are ${known.join(", ")}.`;
}

/** `source` is what an error calls it. */
export function checkConfig(value: unknown, source: string): Config {
  const { data, error } = config.safeParse(value);
  if (data) return data;
  throw new InputError(
    error.issues.map((issue) => ({
      severity: "error",
      code: "ERR_BAD_CONFIG",
      message: `${source}: ${faultOf(issue)}`,
      file: source,
    })),
  );
}
