import unit from "#unit/syncs/read-back";
import type { Parameter, State, Switch, Sync } from "../../link/records.ts";
import { check } from "../checks.ts";
import { AUDIO, POSTER, TARGET } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { PARAMETER } from "../record-rules.ts";
import type { Session } from "../session.ts";
import { checkedGroup, type Group } from "./group.ts";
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
  sync: Sync,
): Promise<Value | undefined> {
  const current = await readBack(owner, sync);
  return Object.values(group).find(({ id }) => id === current);
}

/** The value that applies to the owner after every call so far, part-way through any ramp. */
export async function getParameter(owner: ParameterOwner, parameter: Parameter): Promise<number> {
  check("getParameter", "owner", owner, TARGET);
  check("getParameter", "parameter", parameter, PARAMETER);
  return readBack(owner, parameter);
}

/** The state that a group is in, or undefined if it is in none. */
export async function getState(audio: Audio, group: Group<State>): Promise<State | undefined> {
  check("getState", "audio", audio, AUDIO);
  return readGroup(audio, group, checkedGroup("getState", group, "state"));
}

/** The switch that applies to the owner, or undefined if none is set. */
export async function getSwitch(
  owner: Audio | Emitter,
  group: Group<Switch>,
): Promise<Switch | undefined> {
  check("getSwitch", "owner", owner, POSTER);
  return readGroup(owner, group, checkedGroup("getSwitch", group, "switch"));
}
