import type { MusicBase, MusicFade, MusicNode } from "../../../model/music.ts";
import type { Node } from "../../../model/nodes.ts";
import type { Id, SyncPoint } from "../../../model/values.ts";
import { stingersOf } from "../../analysis/music.ts";
import { outputBusOf } from "../../analysis/routes.ts";
import { placeOf } from "../../analysis/survey.ts";
import { call, type Literal, type SettingsOf } from "../../code/call.ts";
import type { Declaration } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { ifSet, unless } from "../../code/values.ts";
import { lowerCueFilter, syncName } from "../../controls/ids.ts";
import type { Lowering } from "../../lowering.ts";
import { nodeFields } from "../scopes.ts";

/** Authoring offers neither of the last two as a place to change at. */
export function syncPointOf(point: SyncPoint): Kernel.Timing["at"] {
  return point === "never" || point === "lastExitPosition" ? "exitCue" : point;
}

export function timing(
  lowering: Lowering,
  point: SyncPoint,
  cueFilter: Id,
): Literal<Kernel.Timing> {
  const at = syncPointOf(point);
  return {
    at,
    cue:
      at === "nextCue" || at === "nextCustomCue" ? lowerCueFilter(lowering, cueFilter) : undefined,
  };
}

export function lowerFade({ time, offset, curve }: MusicFade): Kernel.MusicFade | undefined {
  if (time <= 0 && !offset) return undefined;
  return { time: ifSet(Math.max(time, 0)), offset: ifSet(offset), curve: unless(curve, "linear") };
}

/** Whether `id` is music of a kind that `owner` can play there. If not, says so. */
export function isPlayable(
  lowering: Lowering,
  owner: Node,
  id: Id,
  kinds: readonly MusicNode["kind"][] = ["musicSegment"],
): boolean {
  const node = lowering.title.nodes.get(id);
  const mayCycle = node?.kind === "musicSwitch" && !lowering.lineage(node).slice(1).includes(owner);
  if (node && kinds.includes(node.kind as MusicNode["kind"]) && !mayCycle) return true;
  const cause = node ? "which cannot play there." : "which no bank holds.";
  const predicate = `plays ${lowering.label({ kind: "node", id })}, ${cause}`;
  if (id) lowering.silenced("WARN_MISSING_OBJECT", placeOf("node", owner), predicate);
  return false;
}

function lowerStingers(
  lowering: Lowering,
  node: Node,
): Declaration<Kernel.MusicOption> | undefined {
  const owner = lowering.lineage(node).find((at) => "stingers" in at && at.stingers.length);
  if (!owner) return undefined;
  return lowering.declare(
    lowering.headOf("stingers", "MusicOption", placeOf("node", owner)),
    ({ meaning }) => {
      const playable = stingersOf(lowering, owner).filter(({ segment }) =>
        isPlayable(lowering, owner, segment),
      );
      meaning.controls = playable.map(({ trigger }) => ({ kind: "trigger", id: trigger }));
      const list = playable.map((stinger) => ({
        trigger: syncName(lowering, "trigger", stinger.trigger),
        // A stinger's segment may inherit this very list.
        segment: lowering.lazy(() => lowering.node(stinger.segment)),
        ...timing(lowering, stinger.playAt, stinger.cueFilter),
        dontRepeatFor: ifSet(stinger.dontRepeatFor),
        allowsNextSegment: ifSet(stinger.allowsNextSegment),
      }));
      return call("musicStingers", { list });
    },
  );
}

/** What segments, playlists and switch containers all have. */
export function musicFields(
  lowering: Lowering,
  node: MusicNode & MusicBase,
): Omit<SettingsOf<"musicPlaylist">, "root" | "rules"> {
  return {
    ...nodeFields(lowering, node),
    bus: lowering.bus(outputBusOf(lowering, node)),
    stingers: lowerStingers(lowering, node),
  };
}
