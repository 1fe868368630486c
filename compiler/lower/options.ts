import type { ConversionOptions, ConvertedMedia, Recording } from "../model/media.ts";
import type { Id } from "../model/values.ts";

export interface LowerOptions {
  conversion?: ConversionOptions;
  /** The most channels that media keeps: 2 by default, or 4, 6 or 8. */
  channels?: number;
  /** Lowers only these events. What folds still depends on the whole title. */
  events?: ReadonlySet<Id>;
  /** Stands in for `audio.convert`, so that a caller can remember results between compiles. */
  convert?: (audio: Recording, options: ConversionOptions) => Promise<ConvertedMedia>;
  /** How many conversions and measurements may be under way at once. */
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
}
