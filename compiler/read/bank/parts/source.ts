import type { Source } from "../../../model/nodes.ts";
import { roleOf } from "../../../model/plugins.ts";
import type { Id } from "../../../model/values.ts";
import { interpretPlugin } from "../../../effects/index.ts";
import type { Context } from "../context.ts";
import { bit, choose, type Cursor } from "../cursor.ts";

const STORAGES = ["inBank", "prefetched", "streamed"] as const;
const EXTERNAL_CODEC = 0x00080001;
const MIDI_CODEC = 0x00100001;

/** A source plug-in's settings are nearly always an object of their own, under the same ID. */
function readInlinePlugin(cursor: Cursor, context: Context, id: Id, pluginType: number): void {
  const block = cursor.copy(cursor.u32());
  const { plugins } = context.contents;
  if (block.length === 0 || plugins.has(id)) return;
  const controls = { rtpcs: [], states: [] };
  plugins.set(id, {
    id,
    banks: [context.bankName],
    pluginType,
    block,
    media: [],
    ...interpretPlugin({ pluginType, block, controls, baseValues: [] }),
  });
}

/** Also records, in the bank's contents, what the source says of its media. */
export function readSource(cursor: Cursor, context: Context): { id: Id; source: Source } {
  const pluginType = cursor.u32();
  const storage = choose(STORAGES, cursor.u8(), "way to store media");
  const id = cursor.u32();
  if (context.layout.has.cacheIds) cursor.skip(4);
  const inMemorySize = cursor.u32();
  const languageSpecific = bit(cursor.u8(), 0);

  if (roleOf(pluginType) === "source") {
    readInlinePlugin(cursor, context, id, pluginType);
    return { id, source: { kind: "plugin", plugin: id, pluginType } };
  }
  if (pluginType === EXTERNAL_CODEC) return { id, source: { kind: "external", cookie: id } };

  const midi = pluginType === MIDI_CODEC;
  const { sources } = context.contents;
  // Where one sound streams what another keeps whole, the bank's copy is the whole.
  if (id !== 0 && sources.get(id)?.storage !== "inBank") {
    sources.set(id, { storage, languageSpecific, inMemorySize, codec: pluginType, midi });
  }
  if (midi) return { id, source: { kind: "midi", media: id } };
  return { id, source: { kind: "media", media: id, streamed: storage !== "inBank" } };
}
