import type { Engine, Live, MediaRecord, SourceRecord } from "../../engine/index.ts";
import type { LocalisedSettings } from "../../link/localised.ts";

/** For this long after media has failed, it is not asked for again. */
const RETRY_SECONDS = 2;

/** A source unit whose media comes in parts exports this beside `open`. */
interface Preparable {
  prepare?(source: never, engine: Engine, mediaFrame: number): boolean;
}

/** The frame until which each media counts as failed; -1 while it is on its way. */
const createRequests = (): Map<MediaRecord, number> => new Map();

function prepareMedia(engine: Engine, media: MediaRecord): boolean {
  if (engine.media.decoded.has(media)) {
    engine.media.noteUse(media);
    return true;
  }
  const requests = engine.use(createRequests);
  const failedUntil = requests.get(media) ?? 0;
  if (failedUntil < 0) return false;
  if (engine.now < failedUntil) return true;
  requests.set(media, -1);
  engine.media.request(media, (channels) => {
    if (channels) requests.delete(media);
    else requests.set(media, engine.now + engine.frames(RETRY_SECONDS));
  });
  return false;
}

/**
 * Asks for what a start at `mediaFrame` needs, and says whether there is nothing left to wait for:
 * it is here, or it has failed. It may be called on every block.
 */
export function prepare(engine: Engine, source: SourceRecord, mediaFrame: number): boolean {
  if (!("unit" in source)) return prepareMedia(engine, source);
  if ("variants" in source) {
    const { variants } = source as Live<LocalisedSettings>;
    const chosen = variants.find(([name]) => name === engine.options.language) ?? variants[0];
    return prepare(engine, chosen[1], mediaFrame);
  }
  return (source.unit as Preparable).prepare?.(source as never, engine, mediaFrame) ?? true;
}
