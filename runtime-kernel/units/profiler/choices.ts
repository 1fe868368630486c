import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { SwitchSettings } from "../../link/containers/switch.ts";
import type { Cause } from "../../link/profiler/reports.ts";
import type { Lasting } from "../containers/lasting.ts";
import { caseOf } from "../containers/switch.ts";
import type { Journal } from "./journal.ts";
import { groupValue } from "./objects.ts";

type Kinds = NodeRecord & Partial<Live<SwitchSettings>> & { meter?: object };

function switchOf({ node }: Playback): Live<SwitchSettings> | undefined {
  return (node as Kinds).cases && (node as unknown as Live<SwitchSettings>);
}

function switchCause(playback: Playback): Cause | undefined {
  const container = switchOf(playback);
  if (!container) return undefined;
  const value = playback.engine.read(container.group, playback);
  const usesDefault = caseOf(container, playback) !== value;
  return { value: groupValue(container.group, value), usesDefault };
}

/** A segment plays all of its tracks, and a track its own clips: neither is a choice. */
function chooses(parent: Playback, child: NodeRecord): boolean {
  return !!parent.parent && !(parent.node as Kinds).meter && parent.node.id !== child.id;
}

/** Notes each child that a container starts, and each switch container that has none to start. */
export function watchChoices(journal: Journal): void {
  const { engine } = journal;
  /** The switch containers that follow their group, with the value that each last saw. */
  const following = new Map<Playback, number>();

  function checkCase(playback: Playback): void {
    const container = switchOf(playback)!;
    const { value } = switchCause(playback)!;
    if (following.get(playback) === value!.value) return;
    if (following.has(playback)) following.set(playback, value!.value);
    if (container.cases[caseOf(container, playback)]?.length) return;
    journal.note("empty", playback, { cause: { value } });
  }

  function watchSwitch(playback: Lasting): void {
    const begin = playback.begin.bind(playback);
    playback.begin = (): void => {
      checkCase(playback);
      begin();
      if (!playback.hasMore || playback.ended) return;
      following.set(playback, switchCause(playback)!.value!.value);
      playback.cleanUps.push(() => following.delete(playback));
    };
  }

  const instantiate = engine.instantiate.bind(engine);
  engine.instantiate = (node, parent): Playback => {
    if (chooses(parent, node)) {
      journal.note("chose", parent, { child: node.id, cause: switchCause(parent) });
    }
    const child = instantiate(node, parent);
    if (switchOf(child)) watchSwitch(child);
    return child;
  };
  engine.syncHooks.push(() => following.forEach((_, playback) => checkCase(playback)));
}
