import { batch } from "@preact/signals";
import * as kernel from "../../../runtime-kernel/host/index.ts";
import type { TitleExports } from "../../render/link-title.ts";
import type { Catalogue, GroupEntry, ParameterEntry } from "../catalogue-types.ts";
import type { EmitterPlan } from "./scene.ts";
import * as state from "./state.ts";

type Owner = kernel.Audio | kernel.Emitter;

/**
 * One engine's parameters, states and switches. Events change them too, so they are sent when they
 * are touched and not by an effect, and those on show are read back.
 */
export class Syncs {
  readonly #catalogue: Catalogue;
  readonly #title: TitleExports;
  /** A reading that was asked for before a change would undo it on the page. */
  #changes = 0;

  constructor(catalogue: Catalogue, title: TitleExports) {
    this.#catalogue = catalogue;
    this.#title = title;
  }

  /** Sends what the page holds: parameters' values and groups' values, by their IDs. */
  restore(
    owner: Owner,
    parameters: Record<number, number>,
    kind: GroupEntry["kind"],
    groups: Record<number, number>,
  ): void {
    for (const entry of this.#catalogue.parameters) {
      if (entry.id in parameters) this.setParameter(owner, entry, parameters[entry.id]);
    }
    for (const group of this.#catalogue.groups) {
      if (group.kind === kind && groups[group.id]) this.setGroup(owner, group, groups[group.id]);
    }
  }

  setParameter(owner: Owner, entry: ParameterEntry, value: number | undefined): void {
    const parameter = this.#title.Parameters[entry.export];
    this.#changes++;
    if (value === undefined) kernel.resetParameter(owner, parameter);
    else owner.setParameter(parameter, value);
  }

  /** A state's owner is the `Audio` object. */
  setGroup(owner: Owner, group: GroupEntry, id: number): void {
    const name = group.values.find((value) => value.id === id)?.export;
    this.#changes++;
    if (group.kind === "state") {
      const values = this.#title.States[group.export];
      if (name) (owner as kernel.Audio).setState(values[name]);
      else kernel.resetState(owner as kernel.Audio, values);
    } else {
      const values = this.#title.Switches[group.export];
      if (name) owner.setSwitch(values[name]);
      else kernel.resetSwitch(owner, values);
    }
  }

  async readBack(emitter: kernel.Emitter, plan: EmitterPlan): Promise<void> {
    const { Parameters, Switches } = this.#title;
    const changes = this.#changes;
    const parameters = this.#catalogue.parameters
      .filter(({ id }) => state.onShow.has(`parameter:${id}`))
      .map(async (entry) => [
        entry.id,
        await kernel.getParameter(emitter, Parameters[entry.export]),
      ]);
    const switches = this.#catalogue.groups
      .filter(
        ({ kind, id, values }) =>
          kind === "switch" && values.length && state.onShow.has(`switch:${id}`),
      )
      .map(async (group) => [
        group.id,
        (await kernel.getSwitch(emitter, Switches[group.export]))?.id ?? 0,
      ]);
    const [values, choices] = await Promise.all([Promise.all(parameters), Promise.all(switches)]);
    if (changes !== this.#changes || emitter.session.disposed) return;
    batch(() => {
      state.readings.value = Object.fromEntries(values);
      for (const [group, value] of choices) {
        if (plan.switches.peek()[group] !== value) state.put(plan.switches, group, value);
      }
    });
  }
}
