import unit from "#unit/syncs/read-back";
import type { Parameter, State, Switch, Sync } from "../../link/records.ts";
import type { Audio, Emitter } from "../handles.ts";
import type { Session } from "../session.ts";
import { syncOf, type Group } from "./group.ts";
import { levelOf, type ParameterOwner } from "./level.ts";

type Requests = Map<number, (value?: number) => void>;

const pending = /* @__PURE__ */ new WeakMap<Session, Requests>();

function requestsOf(session: Session): Requests {
  if (!pending.has(session)) {
    const requests: Requests = new Map();
    pending.set(session, requests);
    session.handlers.value = (request: number, value: number) => {
      requests.get(request)?.(value);
      requests.delete(request);
    };
    session.cleanUps.push(() => requests.forEach((answer) => answer()));
  }
  return pending.get(session)!;
}

/** Once the engine is disposed, everything reads as its default. */
function readBack(owner: ParameterOwner, sync: Sync): Promise<number> {
  const { session } = owner;
  return new Promise((resolve) => {
    const answer = (value = sync.defaultValue ?? 0): void => resolve(value);
    if (session.disposed) return answer();
    const request = ++session.lastId;
    requestsOf(session).set(request, answer);
    session.send([unit, sync, levelOf(owner), request]);
  });
}

async function readGroup<Value extends State | Switch>(
  owner: ParameterOwner,
  group: Group<Value>,
): Promise<Value | undefined> {
  const current = await readBack(owner, syncOf(group));
  return Object.values(group).find(({ id }) => id === current);
}

/** The value that applies to the owner after every call so far, part-way through any ramp. */
export function getParameter(owner: ParameterOwner, parameter: Parameter): Promise<number> {
  return readBack(owner, parameter);
}

/** The state that a group is in, or undefined if it is in none. */
export function getState(audio: Audio, group: Group<State>): Promise<State | undefined> {
  return readGroup(audio, group);
}

/** The switch that applies to the owner, or undefined if none is set. */
export function getSwitch(
  owner: Audio | Emitter,
  group: Group<Switch>,
): Promise<Switch | undefined> {
  return readGroup(owner, group);
}
