/** One step of a render's script. Names are as the user typed them. */
export type Cue = { seconds: number } & (
  | { verb: "post" | "trigger"; name: string }
  | { verb: "state" | "switch"; group: string; name: string }
  | { verb: "parameter"; name: string; value: number }
  | { verb: "note"; name: string; key: number; duration: number }
  | { verb: "position"; position: [number, number, number] }
);

export const CUE_FORMS =
  "post NAME, state GROUP=VALUE, switch GROUP=VALUE, parameter NAME=VALUE, trigger NAME, note EVENT=KEY,SECONDS or position X,Y,Z";

const LONGEST_NOTE = 86_400;

/** Whether a cue starts the event that it names. */
export function startsEvent(cue: Cue): cue is Cue & { verb: "post" | "note" } {
  return cue.verb === "post" || cue.verb === "note";
}

function toNumber(text = ""): number {
  return text.trim() ? Number(text) : NaN;
}

/** Parses "SECONDS VERB ARG"; undefined if the text is not of that form. */
export function parseCue(text: string): Cue | undefined {
  const [, time, verb, argument] = /^\s*(\S+)\s+(\S+)\s+(\S.*?)\s*$/.exec(text) ?? [];
  const seconds = toNumber(time);
  if (!(Number.isFinite(seconds) && seconds >= 0)) return undefined;
  const [, left, right] = /^(.+?)\s*=\s*(.+)$/.exec(argument) ?? [];

  switch (verb) {
    case "post":
    case "trigger":
      return { seconds, verb, name: argument };
    case "state":
    case "switch":
      return left ? { seconds, verb, group: left, name: right } : undefined;
    case "parameter":
      return Number.isFinite(toNumber(right))
        ? { seconds, verb, name: left, value: toNumber(right) }
        : undefined;
    case "note": {
      const [key, duration, ...rest] = (right ?? "").split(",").map(toNumber);
      const isKey = Number.isInteger(key) && key >= 0 && key <= 127;
      return isKey && duration >= 0 && duration <= LONGEST_NOTE && !rest.length
        ? { seconds, verb, name: left, key, duration }
        : undefined;
    }
    case "position": {
      const [x, y, z, ...rest] = argument.split(",").map(toNumber);
      return Number.isFinite(x + y + z) && !rest.length
        ? { seconds, verb, position: [x, y, z] }
        : undefined;
    }
  }
  return undefined;
}
