import {
  postMidi,
  postTrigger,
  type Audio,
  type Emitter,
} from "../../runtime-kernel/host/index.ts";
import { exportNames } from "../emit/layout.ts";
import type { Program } from "../lower/program/program.ts";
import { diagnostic, InputError } from "../model/diagnostics.ts";
import { nameToId } from "../model/names.ts";
import type { Cue } from "./cues.ts";
import type { TitleExports } from "./link-title.ts";

/** How many names an error lists. */
const NAMES_LISTED = 20;

/** Finds an item by its Wwise name in any case, its export name or its ID, with its export name. */
export function findNamed<Item extends { id: number; name: string }>(
  items: readonly Item[],
  typed: string,
  kind: string,
): [Item, string] {
  const named = [...exportNames(items)];
  const found =
    named.find(([{ name }]) => name === typed) ??
    named.find(([{ id }, key]) => key === typed || id === nameToId(typed) || `${id}` === typed);
  if (found) return found;

  const names = items.map(({ name }) => name).sort();
  const listed =
    names.slice(0, NAMES_LISTED).join(", ") + (names.length > NAMES_LISTED ? ", ..." : "");
  const message = `The title has no ${kind} "${typed}". ${names.length ? `It has: ${listed}` : "It has none."}`;
  throw new InputError([diagnostic("ERR_UNKNOWN_NAME", message)]);
}

export type Step = (audio: Audio, emitter: Emitter) => void;

/** The game's call that a cue stands for. */
export function stepFor(cue: Cue, program: Program, title: TitleExports): Step {
  switch (cue.verb) {
    case "post": {
      const event = title.Events[findNamed(program.events, cue.name, "event")[1]];
      return (_, emitter) => emitter.post(event);
    }
    case "note": {
      const event = title.Events[findNamed(program.events, cue.name, "event")[1]];
      const { key, duration } = cue;
      return (_, emitter) => postMidi(emitter, event, [{ type: "noteOn", key, duration }]);
    }
    case "parameter": {
      const parameter = title.Parameters[findNamed(program.parameters, cue.name, "parameter")[1]];
      // Set globally, since buses read only the global value.
      return (audio) => audio.setParameter(parameter, cue.value);
    }
    case "state": {
      const [{ values }, group] = findNamed(program.states, cue.group, "state group");
      const state = title.States[group][findNamed(values, cue.name, `${group} state`)[1]];
      return (audio) => audio.setState(state);
    }
    case "switch": {
      const [{ values }, group] = findNamed(program.switches, cue.group, "switch group");
      const value = title.Switches[group][findNamed(values, cue.name, `${group} switch`)[1]];
      return (_, emitter) => emitter.setSwitch(value);
    }
    case "trigger": {
      const trigger = title.Triggers[findNamed(program.triggers, cue.name, "trigger")[1]];
      return (_, emitter) => postTrigger(emitter, trigger);
    }
    case "position":
      return (_, emitter) => emitter.setPosition(...cue.position);
  }
}
