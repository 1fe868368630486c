import type { Engine, Live, Playback, Unit } from "../../engine/index.ts";
import type { MediaRecord, NodeRecord, SoundRecord, SourceRecord } from "../../engine/index.ts";
import type { LocalisedSettings } from "../../link/localised.ts";
import { childrenOf } from "./children.ts";

/** A node that is about to play, with its choices made and its first media asked for. */
export interface Cue {
  readonly node: NodeRecord;
  /** The sound that it starts with, where that is known and is only one. */
  readonly first?: SoundRecord;
  /** Stands in for the node's player, which would choose again. */
  readonly begin?: (playback: Playback) => void;
}

/** What a node player may also export, so that it can be cued. `above` is any ancestor to be. */
interface CueableUnit extends Unit {
  /** The children that a step container plays. */
  choose?(node: NodeRecord, above: Playback): readonly NodeRecord[];
  cue?(node: NodeRecord, above: Playback): Cue;
}

/** What a stream's unit also exports, as it gives back whatever no one holds. */
interface CueableSource {
  holdStart?(source: never, above: Playback): void;
}

function inLanguage(engine: Engine, source: SourceRecord): SourceRecord {
  const { variants } = source as Partial<Live<LocalisedSettings>>;
  if (!variants) return source;
  return (variants.find(([name]) => name === engine.options.language) ?? variants[0])[1];
}

/** The media that a source starts with: itself, its language's variant or its first chunk. */
export function firstMedia(engine: Engine, source: SourceRecord): MediaRecord | undefined {
  const chosen = inLanguage(engine, source);
  if (!("unit" in chosen)) return chosen;
  const parts: unknown[] = Object.values(chosen).flat(2);
  return parts.find((part): part is MediaRecord => (part as SourceRecord)?.kind === "media");
}

/** Asks for the first media of every sound under a node. */
function prefetch(node: NodeRecord, above: Playback): void {
  const { engine } = above;
  const source = !node.unit && inLanguage(engine, (node as SoundRecord).source);
  if (source && "unit" in source)
    (source.unit as CueableSource).holdStart?.(source as never, above);
  else if (source) engine.media.request(source, () => {});
  for (const child of childrenOf(node)) prefetch(child, above);
}

export function cueOf(node: NodeRecord, above: Playback): Cue {
  const unit: CueableUnit | undefined = node.unit;
  if (unit?.cue) return unit.cue(node, above);
  if (!unit?.choose) {
    prefetch(node, above);
    return { node, first: unit ? undefined : (node as SoundRecord) };
  }
  const cues = unit.choose(node, above).map((child) => cueOf(child, above));
  return {
    node,
    first: cues.length === 1 ? cues[0].first : undefined,
    begin(playback: Playback): void {
      for (const cue of cues) playCue(playback, cue);
    },
  };
}

export function playCue(
  parent: Playback,
  { node, begin }: Cue,
  prepare?: (child: Playback) => void,
): Playback {
  return parent.play(node, prepare, begin);
}
