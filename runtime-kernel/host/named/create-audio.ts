import type { Import } from "../../link/lookup/finders.ts";
import type { Parameter, State, Switch } from "../../link/records.ts";
import { check, type Rule } from "../checks.ts";
import type { AudioOptions, WebAudio } from "../create-audio.ts";
import { Audio, Poster } from "../handles.ts";
import { postNamed } from "./awaited-events.ts";
import type { EventTable } from "./event-table.ts";
import { withLoadables } from "./loadables.ts";
import { failedPost, from, reporting, type Call } from "./resolvers.ts";
import { isName, type GroupTable, type NameOrId, type Table } from "./tables.ts";

const NAME: Rule = { expects: "a name", isType: isName };

/** A method whose object is the first argument of `call`. */
function method(call: Call, otherwise?: typeof failedPost): Call {
  const reported = reporting<(...values: unknown[]) => unknown>(call, otherwise);
  return function (this: Poster, ...values) {
    return reported(this, ...values);
  };
}

function valueIn<Value>(
  groups: GroupTable<Value>,
  call: string,
  group: unknown,
  value: unknown,
): Value {
  if (!isName(group)) return group as Value;
  check(call, "value", value, NAME);
  return groups.get(group).get(value as NameOrId);
}

/** `create` is that of `bankroll`, for which a test runner may have put a headless one. */
export function namedCreateAudio<Named>(
  create: (options?: AudioOptions) => Promise<WebAudio>,
  events: EventTable,
  banks: Table<Import>,
  parameters: Table<Parameter>,
  states: GroupTable<State>,
  switches: GroupTable<Switch>,
): Named {
  const { post, setSwitch, setParameter } = Poster.prototype;
  const { emitter, setState, load, flush } = Audio.prototype;
  const parameterOf = from(parameters);

  const posterMethods = {
    post: method(
      (poster: Poster, name: unknown) =>
        postNamed(poster, events, name, (owner, event) => post.call(owner, event)),
      failedPost,
    ),
    setSwitch: method((poster: Poster, group: unknown, value: unknown) =>
      setSwitch.call(poster, valueIn(switches, "setSwitch", group, value)),
    ),
    setParameter: method((poster: Poster, parameter: unknown, value: number) =>
      setParameter.call(poster, parameterOf(parameter) as Parameter, value),
    ),
  };
  const audioMethods = {
    emitter: method((audio: Audio) => Object.assign(emitter.call(audio), posterMethods)),
    setState: method((audio: Audio, group: unknown, value: unknown) =>
      setState.call(audio, valueIn(states, "setState", group, value)),
    ),
    load: method((audio: Audio, ...items: unknown[]) =>
      withLoadables(audio.session, [events, banks], items, (found) => load.apply(audio, found)),
    ),
    flush: method(async (audio: Audio) => {
      // What an event could need is known only once its code is here.
      await flush.call(audio);
      await flush.call(audio);
    }),
  };
  return (async (options?: AudioOptions) =>
    Object.assign(await create(options), posterMethods, audioMethods)) as Named;
}
