import { nameToId } from "../../model/names.ts";
import type { SyncGroup } from "../../model/nodes.ts";
import type { Parameter } from "../../model/syncs.ts";
import type { Id } from "../../model/values.ts";
import type { Subject } from "../metadata/catalogue.ts";
import { isHash, isNumeric } from "./ids.ts";
import type { Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import type { CurveInput } from "./schema/values.ts";

/** Carbon's sound effects key game syncs by name, and its music by ID. Either may hold the other. */
type Keying = "name" | "id";

/** Turns a library's references to game syncs into IDs, and lists each sync for the title. */
export class Syncs {
  readonly #library: Library;
  /** The names that the state catalogs give to IDs, which need not be their hashes. */
  readonly #names = new Map<string, string>();
  readonly #defaults = new Map<Id, "declared" | number>();

  constructor(library: Library) {
    this.#library = library;
    const { sfx, json } = library;
    const catalogs = [
      ...sfx.stateTransitions,
      ...json.busStates.stateTransitions,
      ...Object.values(json.busStates.buses).flat(),
    ];
    for (const { groupId, group } of catalogs) this.#learn("stateGroup", groupId, group);
    for (const catalog of catalogs) {
      const scope = `state${this.stateGroup(catalog).id}`;
      for (const { stateId, state } of catalog.states) this.#learn(scope, stateId, state);
      for (const step of "transitions" in catalog ? catalog.transitions : []) {
        this.#learn(scope, step.fromId, step.from);
        this.#learn(scope, step.toId, step.to);
      }
    }
    for (const [name, { defaultValue, min, max, notes, ramp, builtIn }] of Object.entries(
      json.parameters,
    )) {
      const parameter = this.parameter({ rtpc: name, defaultValue }, ["parameters", name]);
      if (defaultValue !== undefined) this.#defaults.set(parameter.id, "declared");
      library.catalogue.describe({ kind: "parameter", id: parameter.id }, { notes });
      if (builtIn) parameter.builtIn = builtIn;
      if (ramp?.type === "slew") parameter.ramp = { kind: "slew", up: ramp.up, down: ramp.down };
      else if (ramp)
        parameter.ramp = { kind: "filter", up: ramp.upMs / 1000, down: ramp.downMs / 1000 };
      if (min === undefined && max === undefined) continue;
      parameter.range = { min: min ?? 0, max: max ?? 100 };
      if (parameter.range.min > parameter.range.max) {
        library.problems.error("ERR_BAD_VALUE", ["parameters", name], "has a min above its max.");
      }
    }
  }

  group(kind: SyncGroup["kind"], ref: string, keying: Keying = "name"): SyncGroup {
    return { kind, id: this.#list({ kind: `${kind}Group` }, ref, keying) };
  }

  value({ kind, id: group }: SyncGroup, ref: string, keying: Keying = "name"): Id {
    return this.#list({ kind, group }, ref, keying);
  }

  /** As a catalog gives one: by name, by ID, or by both. */
  stateGroup({ group, groupId = "0" }: { group?: string; groupId?: string }): SyncGroup {
    return group ? this.group("state", group) : this.group("state", groupId, "id");
  }

  state(group: SyncGroup, name?: string, id = "0"): Id {
    return name ? this.value(group, name) : this.value(group, id, "id");
  }

  trigger(ref: string): Id {
    return this.#list({ kind: "trigger" }, ref, "name");
  }

  parameter(
    { rtpc, defaultValue }: CurveInput,
    path: JsonPath,
    keying: Keying = "name",
  ): Parameter {
    const { title, problems } = this.#library;
    const id = this.#list({ kind: "parameter" }, rtpc, keying);
    const parameter = title.parameters.get(id) ?? { id, defaultValue: 0 };
    title.parameters.set(id, parameter);
    if (defaultValue === undefined) return parameter;
    const earlier = this.#defaults.get(id);
    if (earlier === undefined) this.#defaults.set(id, (parameter.defaultValue = defaultValue));
    else if (earlier !== "declared" && earlier !== defaultValue) {
      const cause = `gives "${rtpc}" the default ${defaultValue}, but a parameter has one, and ${earlier} is used.`;
      problems.warn("WARN_CONFLICTING_DEFAULT", path, cause);
    }
    return parameter;
  }

  /** Sets each state group's transition times. */
  readTransitions(): void {
    const { sfx, sfxPath, json, title, problems } = this.#library;
    const seen = new Map<Id, string>();
    for (const [at, catalogs] of [
      [sfxPath, sfx.stateTransitions],
      [["busStates"], json.busStates.stateTransitions],
    ] as const) {
      for (const [index, catalog] of catalogs.entries()) {
        const path = [...at, "stateTransitions", index];
        const group = this.stateGroup(catalog);
        for (const { state, stateId } of catalog.states) this.state(group, state, stateId);
        const transitions = catalog.transitions
          .map(({ from, fromId, to, toId, transitionMs }) => ({
            from: this.state(group, from, fromId),
            to: this.state(group, to, toId),
            time: transitionMs / 1000,
          }))
          .sort((left, right) => left.from - right.from || left.to - right.to);
        const times = { defaultTransition: catalog.defaultTransitionMs / 1000, transitions };
        const text = JSON.stringify(times);
        if (group.id === 0) problems.error("ERR_BAD_VALUE", path, "needs a group or a groupId.");
        else if ((seen.get(group.id) ?? text) !== text) {
          problems.error(
            "ERR_DUPLICATE",
            path,
            "gives a state group other times than an earlier entry.",
          );
        }
        seen.set(group.id, text);
        title.stateGroups.set(group.id, { id: group.id, values: [], ...times });
      }
    }
  }

  #learn(scope: string, id?: string, name?: string): void {
    if (id && name) this.#names.set(`${scope}:${id}`, name);
  }

  #list(subject: Omit<Subject, "id">, ref: string, keying: Keying): Id {
    const known = this.#names.get(`${subject.kind}${subject.group ?? ""}:${ref}`);
    const isId = keying === "id" ? isNumeric(ref) : isHash(ref);
    const name = known ?? (isId ? undefined : ref);
    const id = name === undefined ? Number(ref) : nameToId(name);
    if (id !== 0)
      this.#library.catalogue.list({ ...subject, id }, { name }, this.#library.problems.file);
    return id;
  }
}
