import type { MusicFade, PlaylistItem, TransitionRule } from "../../model/music.ts";
import { nameToId } from "../../model/names.ts";
import type { DecisionTree, SyncGroup } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { LIMITS } from "../input/limits.ts";
import { idOf } from "./ids.ts";
import { entriesOf, type Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import {
  playlistItem,
  rule,
  type FadeJson,
  type MusicJson,
  type MusicOf,
  type RuleJson,
} from "./schema/music.ts";

/** Finds a music node, of one type if that is given. `steps` lead on from the node being read. */
export type FindMusic = (ref: string, steps: JsonPath, type?: MusicJson["type"]) => Id;

/** Banks store weights in thousandths. */
const WEIGHT_SCALE = 1000;

export function fadeOf({ transitionTime, fadeCurve, fadeOffset }: FadeJson): MusicFade {
  return { time: transitionTime / 1000, curve: fadeCurve, offset: fadeOffset / 1000 };
}

export function readRules(rules: RuleJson[], find: FindMusic): TransitionRule[] {
  const coversAll = rules.some(
    ({ srcIds, dstIds }) => srcIds.includes("-1") && dstIds.includes("-1"),
  );
  const all = coversAll ? rules : [rule.parse({}), ...rules];
  return all.map((json) => {
    const { src, dst, transitionSegment: bridge } = json;
    const at = ["rules", rules.indexOf(json)];
    // Carbon prints these IDs signed.
    const endsOf = (key: "srcIds" | "dstIds"): TransitionRule["sources"] =>
      json[key].map((ref, index) => {
        if (ref === "-1" || ref === "0") return ref === "0" ? "nothing" : "any";
        return find(/^-\d+$/.test(ref) ? String(Number(ref) >>> 0) : ref, [...at, key, index]);
      });
    return {
      sources: endsOf("srcIds"),
      destinations: endsOf("dstIds"),
      exitAt: src.syncType,
      exitCueFilter: idOf(src.cueFilterHash),
      playsPostExit: src.playPostExit,
      fadeOut: fadeOf(src),
      syncTo: dst.entryType,
      entryCueFilter: idOf(dst.cueFilterHash),
      matchesSourceCueName: dst.matchSourceCueName,
      jumpTo: dst.jumpToType,
      jumpItem: idOf(dst.jumpToId),
      playsPreEntry: dst.playPreEntry,
      fadeIn: fadeOf(dst),
      ...(bridge && {
        bridge: {
          segment: find(
            bridge.segmentId,
            [...at, "transitionSegment", "segmentId"],
            "music-segment",
          ),
          fadeIn: fadeOf(bridge.fadeIn),
          fadeOut: fadeOf(bridge.fadeOut),
          playsPreEntry: bridge.playPreEntry,
          playsPostExit: bridge.playPostExit,
        },
      }),
    };
  });
}

/** The list is in pre-order. Unless it is one group, its items play in turn. */
export function readPlaylist(
  library: Library,
  json: MusicOf<"playlist-container">,
  path: JsonPath,
  find: FindMusic,
): PlaylistItem | undefined {
  const items = json.playlist.map((item) =>
    typeof item === "string" ? playlistItem.parse({ segmentId: item }) : item,
  );
  let next = 0;
  const read = (depth: number): PlaylistItem => {
    const index = next++;
    const item = items[index];
    const isGroup = item.rsType !== -1 || item.childCount > 0;
    const children: PlaylistItem[] = [];
    while (children.length < item.childCount && next < items.length && depth < LIMITS.nesting)
      children.push(read(depth + 1));
    if (children.length < item.childCount) {
      const cause = `is more than the items that follow, within the limit of ${LIMITS.nesting} levels.`;
      library.problems.error("ERR_BAD_VALUE", [...path, "playlist", index, "childCount"], cause);
    }
    const random =
      item.loopMin || item.loopMax ? { min: item.loopMin, max: item.loopMax } : undefined;
    return {
      id: idOf(item.playlistItemId ?? `${String(path.at(-1))} item ${index}`),
      ...(isGroup
        ? { mode: item.rsType === -1 ? "sequenceContinuous" : item.rsType }
        : { segment: find(item.segmentId, ["playlist", index], "music-segment") }),
      items: children,
      loops: { value: item.loop, random },
      weight: item.weight / WEIGHT_SCALE,
      avoidRepeats: item.avoidRepeatCount,
      shuffles: item.shuffle,
    };
  };
  const top: PlaylistItem[] = [];
  while (next < items.length) top.push(read(1));
  if (top.length === 0 || (top.length === 1 && top[0].mode)) return top[0];
  const id = nameToId(`${String(path.at(-1))} items`);
  return {
    id,
    mode: "sequenceContinuous",
    items: top,
    loops: { value: 1 },
    weight: 50,
    avoidRepeats: 0,
    shuffles: false,
  };
}

/** The values of a case such as "calm/*". */
export function keysOf(
  { syncs, problems }: Library,
  groups: SyncGroup[],
  values: string,
  path: JsonPath,
): Id[] | undefined {
  const names = values.split("/");
  if (names.length !== groups.length) {
    const cause = `must give one value for each of the ${groups.length} argumentGroups.`;
    return problems.error("ERR_BAD_VALUE", path, cause);
  }
  return names.map((name, index) => (name === "*" ? 0 : syncs.value(groups[index], name)));
}

export function readTree(
  library: Library,
  json: MusicOf<"switch-container">,
  path: JsonPath,
  find: FindMusic,
): DecisionTree {
  const { syncs, problems } = library;
  const groups = json.argumentGroups.map(({ groupType, groupId }) =>
    syncs.group(groupType, groupId, "id"),
  );
  const paths: DecisionTree["paths"] = [];
  const visited = new Set<number>();
  const visit = (index: number, keys: Id[]): void => {
    const { audioNodeId, childrenIdx, childrenCount, weight, probability } = json.treeNodes[index];
    if (keys.length === groups.length) {
      paths.push({
        keys,
        node: find(audioNodeId, ["treeNodes", index, "audioNodeId"]),
        weight,
        probability,
      });
      return;
    }
    for (let child = childrenIdx; child < childrenIdx + childrenCount; child++) {
      if (child === 0 || child >= json.treeNodes.length || visited.has(child)) {
        return problems.error(
          "ERR_BAD_VALUE",
          [...path, "treeNodes", index],
          "has children that do not form a tree.",
        );
      }
      visited.add(child);
      visit(child, [...keys, syncs.value(groups[keys.length], json.treeNodes[child].key, "id")]);
    }
  };
  if (groups.length > 0 && json.treeNodes.length > 0) visit(0, []);

  for (const [key, ref] of entriesOf(json.cases)) {
    const keys = keysOf(library, groups, key, [...path, "cases", key]);
    if (keys) paths.push({ keys, node: find(ref, ["cases", key]), weight: 50, probability: 100 });
  }
  return { groups, mode: json.mode, paths };
}
