import unit from "#unit/music/playlist";
import type { Linked, Node, Randomised } from "../records.ts";
import type { MusicSettings, TransitionRule } from "./shapes.ts";

/** A leaf has a segment; a group has at least one item. */
export interface PlaylistItem {
  readonly id: number;
  readonly segment?: Node;
  readonly items?: readonly PlaylistItem[];
  /** Repeats of a segment, passes through a group, or items a visit of a step group; 0 is endless. */
  readonly loops?: Randomised;
  readonly step?: boolean;
  readonly random?: boolean;
  readonly weights?: readonly number[];
  readonly shuffle?: boolean;
  readonly avoidRepeats?: number;
}

export interface MusicPlaylistSettings extends MusicSettings {
  readonly root?: PlaylistItem;
  readonly rules?: readonly TransitionRule[];
}

function openersOf({ segment, items = [], random }: PlaylistItem): Node[] {
  return segment ? [segment] : (random ? items : items.slice(0, 1)).flatMap(openersOf);
}

function segmentsOf({ segment, items = [] }: PlaylistItem): Node[] {
  return segment ? [segment] : items.flatMap(segmentsOf);
}

export function musicPlaylist(settings: MusicPlaylistSettings): Node {
  const { root = { id: 0 }, rules = [] } = settings;
  const bridges = rules.flatMap(({ bridge }) => bridge?.segment ?? []);
  // Later segments are fetched as their turn nears.
  const preload = (_: unknown, whole: boolean): Node[] =>
    whole ? [...segmentsOf(root), ...bridges] : openersOf(root);
  const playlist: Node & Linked = { kind: "node", unit, preload, ...settings };
  return playlist;
}
