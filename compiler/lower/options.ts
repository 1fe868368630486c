import type { ConversionOptions, ConvertedMedia, Recording } from "../model/media.ts";
import type { Id } from "../model/values.ts";

export interface LowerOptions {
  conversion?: ConversionOptions;
  /** Lowers only these events. What folds still depends on the whole title. */
  events?: ReadonlySet<Id>;
  /** Stands in for `audio.convert`, so that a caller can remember results between compiles. */
  convert?: (audio: Recording, options: ConversionOptions) => Promise<ConvertedMedia>;
  /** How many conversions and measurements may be under way at once. */
  concurrency?: number;
  onProgress?: (done: number, total: number) => void;
}
