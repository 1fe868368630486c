import type { Engine, Live, Subject } from "../../engine/index.ts";
import type { DrivenSwitchGroup } from "../../link/syncs/driven-switch-group.ts";

type Group = Live<DrivenSwitchGroup>;

/** The groups that have been read. Whatever follows one is told when its parameter changes. */
function createFollowed(engine: Engine): Map<string, Group> {
  const groups = new Map<string, Group>();
  engine.observe({
    valueChanged: (sync, level) => {
      for (const group of groups.values()) {
        if (group.parameter.key !== sync.key) continue;
        engine.announceStored(group, level);
      }
    },
  });
  return groups;
}

export function read(group: Group, subject: Subject | undefined, engine: Engine): number {
  engine.use(createFollowed).set(group.key, group);
  const { steps } = group;
  const x = engine.read(group.parameter, subject);
  let index = 0;
  while (index + 1 < steps.length && steps[index + 1][0] <= x) index++;
  return steps[index][1];
}

/** The parameter alone decides, so setting the switch does nothing. */
export function set(): void {}
