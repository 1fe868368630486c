import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { SwitchSettings } from "../../link/containers/switch.ts";
import type { Cause } from "../../link/profiler/reports.ts";
import { caseOf } from "../containers/switch.ts";
import { musicOf } from "../music/music.ts";
import type { Journal } from "./journal.ts";
import { groupValue } from "./objects.ts";
import { readTree, treeOf } from "./trees.ts";

/** What a container's groups hold, and whether that leads to anything. */
interface Reading {
  cause: Cause;
  isEmpty: boolean;
}

function read(playback: Playback): Reading | undefined {
  const tree = treeOf(playback.node);
  if (tree) return readTree(tree, playback);
  if (!(playback.node as Partial<SwitchSettings>).cases) return undefined;
  const container = playback.node as unknown as Live<SwitchSettings>;
  const value = playback.engine.read(container.group, playback);
  const taken = caseOf(container, playback);
  return {
    cause: { values: [groupValue(container.group, value)], usesDefault: taken !== value },
    isEmpty: !container.cases[taken]?.length,
  };
}

function isStinger(parent: Playback, child: NodeRecord): boolean {
  return [...musicOf(parent.engine).conductors].some(
    ({ playback, overlays }) =>
      playback === parent && [...overlays].some((part) => part.node === child && !part.playback),
  );
}

/** A segment plays all of its tracks, and a track its own clips: neither is a choice. Nor is a MIDI note. */
function chooses(parent: Playback, child: NodeRecord): boolean {
  const isSegment = (parent.node as { meter?: object }).meter;
  const isNote = [parent.node.kind, child.kind].includes("note" as never);
  return !!parent.parent && !isSegment && !isNote && parent.node.id !== child.id;
}

/** Notes each child that a container starts, and each switch container that has none to start. */
export function watchChoices(journal: Journal): void {
  const { engine } = journal;
  /** The containers that follow their groups, with the values that each last saw. */
  const following = new Map<Playback, string>();

  function check(playback: Playback): string {
    const { cause, isEmpty } = read(playback)!;
    const seen = cause.values!.map(({ value }) => value).join();
    if (isEmpty && following.get(playback) !== seen) {
      journal.note("empty", playback, { cause: { values: cause.values } });
    }
    return seen;
  }

  function watchSwitch(playback: Playback): void {
    let seen = "";
    playback.observe({
      beginning(begun) {
        if (begun === playback) seen = check(playback);
      },
      begun(begun) {
        if (begun !== playback || !(playback.player.hasMore || treeOf(playback.node))) return;
        following.set(playback, seen);
        playback.cleanUps.push(() => following.delete(playback));
      },
    });
  }

  function noteChild(parent: Playback, child: NodeRecord): void {
    const details = { child: child.id };
    if (isStinger(parent, child)) return journal.note("stinger", parent, details);
    if (!chooses(parent, child)) return;
    const isBridge = treeOf(parent.node)?.paths.every(({ leaf }) => leaf?.id !== child.id);
    if (isBridge) journal.note("bridged", parent, details);
    else journal.note("chose", parent, { ...details, cause: read(parent)?.cause });
  }

  engine.observe({
    created(child) {
      const { parent, node } = child;
      if (!parent) return;
      noteChild(parent, node);
      if (treeOf(node) || (node as Partial<SwitchSettings>).cases) watchSwitch(child);
    },
    valueChanged() {
      for (const playback of following.keys()) following.set(playback, check(playback));
    },
  });
}
