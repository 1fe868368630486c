import type { z } from "zod";
import { isFromCarbon } from "./carbon/schema/catalog.ts";
import { nearest } from "../../../runtime-kernel/link/lookup/nearest.ts";
import type { JsonPath, Problems } from "./problems.ts";

/** Words from other tools, which no spelling is near, and the keys that they may mean. */
const USUAL_WORDS = new Map([
  ["volume", ["gainDb", "volumeDb", "busVolumeDb"]],
  ["gain", ["gainDb"]],
  ["pitch", ["pitchCents"]],
  ["rate", ["playbackRate"]],
  ["speed", ["playbackRate"]],
  ["delay", ["delayMs", "initialDelayMs"]],
  ["fade", ["transitionMs", "fadeInMs"]],
  ["lpf", ["lowPass"]],
  ["hpf", ["highPass"]],
  ["file", ["mediaId", "path"]],
  ["src", ["mediaId", "path"]],
]);

/** Keys that people add for themselves, and expect no sound from. */
const REMARK =
  /^([_$#/]|x-|(comment|note|desc|description|name|id|label|title|tag|todo|author|credit|licen[cs]e)s?$)/i;
/** Records of files, in which a host may keep what it likes. */
const FILE_TABLES = new Set<PropertyKey>(["media", "banks", "embeddedMedia"]);
/** What a sound's settings are called elsewhere, which a file's record cannot hold. */
const SETTING = /^(volume|gain(Db)?|pitch(Cents)?|loop)$/i;

interface Unknown {
  path: JsonPath;
  guess?: string;
  changesSound: boolean;
  count: number;
}

function judge(path: JsonPath, known: string[], isCarbons: boolean): Unknown {
  const key = String(path.at(-1));
  const usual = USUAL_WORDS.get(key.toLowerCase())?.find((each) => known.includes(each));
  // Where other tools' keys belong, only one that is plainly meant as ours counts.
  const isOpen = isCarbons || path.length === 1;
  const changesSound = FILE_TABLES.has(path[0])
    ? !isCarbons && SETTING.test(key)
    : !REMARK.test(key) && (!isOpen || !!(usual ?? nearest(key, known, 1)));
  return { path, guess: usual ?? nearest(key, known), changesSound, count: 0 };
}

/**
 * One report a misspelling, however often a tool has repeated it. One that was meant to change the
 * sound is an error, which the `warnings` option can lower.
 */
export function reportUnknownKeys(
  json: unknown,
  issues: z.core.$ZodIssue[],
  problems: Problems,
): void {
  const found = new Map<string, Unknown>();
  for (const issue of issues) {
    for (const key of issue.code === "unrecognized_keys" ? issue.keys : []) {
      const path = [...issue.path, key];
      if (key === "release") {
        const cause =
          "is not allowed here: a release belongs to a sound, and not to a part that sounds share.";
        problems.error("ERR_UNKNOWN_FIELD", path, cause);
        continue;
      }
      const kind = `${key} ${issue.message}`;
      if (!found.has(kind))
        found.set(kind, judge(path, issue.message.split(" "), isFromCarbon(json)));
      found.get(kind)!.count++;
    }
  }
  for (const { path, guess, changesSound, count } of found.values()) {
    const others = count > 1 ? ` (here and in ${count - 1} more)` : "";
    const hint =
      changesSound && FILE_TABLES.has(path[0])
        ? "Settings go on the sound's node."
        : `Did you mean "${guess}"?`;
    const cause = `is not a known key, and has no effect${others}.`;
    problems.warn("WARN_UNKNOWN_KEY", path, cause, {
      severity: changesSound ? "error" : "warning",
      remedy: hint,
    });
  }
}
