import type { Meter, MusicBase, MusicNode } from "../../model/music.ts";
import type { NodeBase } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { LIMITS } from "../input/limits.ts";
import { findFault } from "../title/hierarchy.ts";
import { blankNode } from "./blanks.ts";
import { route } from "./carbon/routes.ts";
import { freeId, idOf, isNumeric } from "./ids.ts";
import type { Entry, Library } from "./library.ts";
import { readPlaylist, readRules, readTree, type FindMusic } from "./music-parts.ts";
import { cuesOf, endOf, readTrack } from "./music-tracks.ts";
import { addNodeMix } from "./placing.ts";
import type { MusicJson, MusicOf } from "./schema/music.ts";
import type { Targets } from "./targets.ts";

type ParentJson = Exclude<MusicJson, MusicOf<"track">>;

const CHILD_TYPES = {
  "music-segment": "music-track",
  "music-playlist-container": "music-segment",
  "music-switch-container": undefined,
} as const;

/** Those that it lists, and those that it plays. */
function childRefs(json: MusicJson): string[] {
  if (json.type === "music-track") return [];
  if (json.type === "music-segment") return json.children;
  if (json.type === "music-switch-container") {
    const leaves = json.treeNodes.map(({ audioNodeId }) => audioNodeId);
    return [...json.children, ...Object.values(json.cases).sort(), ...leaves];
  }
  return [
    ...json.children,
    ...json.playlist.map((item) => (typeof item === "string" ? item : item.segmentId)),
  ];
}

function meterOf({ meter }: ParentJson): Meter {
  const { tempo = 120, beatsPerBar = 4, beatValue = 4, gridOffset = 0, gridPeriod } = meter ?? {};
  const bar = (60 / tempo) * beatsPerBar * (4 / beatValue);
  return {
    tempo,
    beatsPerBar,
    beatValue,
    gridPeriod: gridPeriod === undefined ? bar : gridPeriod / 1000,
    gridOffset: gridOffset / 1000,
  };
}

function readMusicNode(
  library: Library,
  base: NodeBase,
  { json, path }: Entry<MusicJson>,
  children: Id[],
  find: FindMusic,
  lineage: MusicJson[],
): MusicNode {
  addNodeMix(library, base, json, path, {});
  if (json.midiTempo) base.midiTempo = json.midiTempo;
  if (json.type === "music-track") {
    route(library, base, json, path, "musicRoutes");
    return readTrack(library, base, json, path, lineage);
  }
  for (const [index, ref] of json.children.entries())
    find(ref, ["children", index], CHILD_TYPES[json.type]);
  const hasMeter = base.parent === undefined || (json.meterOverride ?? json.meter !== undefined);
  const stingers = json.stingers.map((stinger, index) => ({
    trigger: library.syncs.trigger(stinger.trigger),
    segment: find(stinger.segmentId, ["stingers", index, "segmentId"], "music-segment"),
    playAt: stinger.syncType,
    cueFilter: idOf(stinger.cueFilterHash),
    dontRepeatFor: stinger.dontRepeatMs / 1000,
    allowsNextSegment: stinger.allowNextSegment,
  }));
  const parent: MusicBase = {
    ...base,
    children,
    stingers,
    meter: hasMeter ? meterOf(json) : undefined,
  };
  if (json.type === "music-segment") {
    const ends = children
      .map((id) => library.title.nodes.get(id))
      .map((node) => (node?.kind === "musicTrack" ? endOf(node) : 0));
    const duration = json.duration === undefined ? Math.max(0, ...ends) : json.duration / 1000;
    return { ...parent, kind: "musicSegment", duration, cues: cuesOf(json, duration) };
  }
  const rules = readRules(json.rules, find);
  return json.type === "music-playlist-container"
    ? { ...parent, kind: "musicPlaylist", rules, root: readPlaylist(library, json, path, find) }
    : {
        ...parent,
        kind: "musicSwitch",
        rules,
        continuesAcrossChanges: json.continuePlayback,
        tree: readTree(library, json, path, find),
      };
}

/** Returns the title's ID for each of the library's, which differs where a bank has taken it. */
export function readMusic(library: Library, targets: Targets): Map<Id, Id> {
  const { title, problems, json, sfx } = library;
  const entries = library.index(json.music.nodes, ["music", "nodes"]);
  const sfxIds = new Set(Object.keys(sfx.nodes).map(idOf));
  const ids = new Map<Id, Id>();
  for (const [own, { key, path }] of entries) {
    if (sfxIds.has(own))
      problems.error("ERR_DUPLICATE", path, "has the same ID as a node of sfx.", "Rename one.");
    ids.set(
      own,
      title.nodes.has(own)
        ? freeId(`music ${key}`, (id) => title.nodes.has(id) || entries.has(id))
        : own,
    );
  }
  // A node that several containers play inherits from one that lists it, or else from the first.
  const parents = new Map<Id, Id>();
  for (const refsOf of [
    (node: MusicJson) => ("children" in node ? node.children : []),
    childRefs,
  ]) {
    for (const [own, entry] of entries) {
      for (const child of refsOf(entry.json).map(idOf))
        if (!parents.has(child)) parents.set(child, ids.get(own)!);
    }
  }

  const owners = new Map([...ids].map(([own, id]) => [id, own]));
  const lineageOf = (own: Id): MusicJson[] => {
    // A set, since any cycle is found only later.
    const line = new Set([own]);
    for (const at of line) line.add(owners.get(parents.get(at) ?? 0) ?? own);
    return [...line].map((at) => entries.get(at)!.json);
  };

  const nodes = new Map<Id, MusicNode>();
  // Tracks come first, since a segment may take its length from them.
  const rank = ([, entry]: [Id, Entry<MusicJson>]): number =>
    Number(entry.json.type !== "music-track");
  for (const [own, entry] of [...entries].sort((left, right) => rank(left) - rank(right))) {
    const find: FindMusic = (ref, steps, type) => {
      const [path, found] = [[...entry.path, ...steps], entries.get(idOf(ref))];
      // Carbon's rules and trees may name, by number, nodes that its builder left out.
      const mayDangle =
        ref === "0" || (isNumeric(ref) && !["children", "playlist"].includes(String(steps[0])));
      if (!found && !mayDangle)
        problems.missing(path, "the node", ref, [["music", "nodes"]], () =>
          Object.keys(json.music.nodes),
        );
      if (found && (type ? found.json.type !== type : found.json.type === "music-track")) {
        problems.error(
          "ERR_BAD_VALUE",
          path,
          `names a ${found.json.type}, where a ${type ?? "segment or a container"} must be.`,
        );
      }
      return ids.get(idOf(ref)) ?? idOf(ref);
    };
    const children = [...new Set(childRefs(entry.json).flatMap((ref) => ids.get(idOf(ref)) ?? []))];
    const base = blankNode(ids.get(own)!, library.banks, parents.get(own));
    const node = readMusicNode(library, base, entry, children, find, lineageOf(own));
    nodes.set(node.id, node);
    title.nodes.set(node.id, node);
    targets.note(node.id, [
      own,
      ...("matchIds" in entry.json ? entry.json.matchIds.map(idOf) : []),
    ]);
    library.describe("node", node.id, entry.key, entry.path, entry.json.notes);
  }

  const fault = findFault(nodes, (node) => ("children" in node ? node.children : []));
  if (!fault) return ids;
  const faulty = [...entries].filter(([own]) =>
    ("cycle" in fault ? fault.cycle : [fault.tooDeep]).includes(ids.get(own)!),
  );
  const [[, { path }]] = faulty;
  if ("cycle" in fault)
    problems.error(
      "ERR_HIERARCHY_CYCLE",
      path,
      `holds itself, in a cycle of ${faulty.map(([, { key }]) => key).join(", ")}.`,
    );
  else
    problems.error(
      "ERR_INPUT_LIMIT",
      path,
      `is nested deeper than the limit of ${LIMITS.nesting} levels.`,
    );
  // The rest of the library is still checked, and must not walk the cycle.
  for (const node of nodes.values()) node.parent = undefined;
  return ids;
}
