import { writeTitle } from "./bank-writer/index.ts";
import { audioOf } from "./wem-samples.ts";

/** The files of a title with an event for each WEM file, which plays it. */
export function titleOfWems(wems: Record<string, Uint8Array>, settings = {}) {
  const names = Object.keys(wems);
  // Each sound's length stands for its name, until its file is swapped for the real one.
  const sounds = names.map((name, index) => [
    name,
    {
      name: `${name}_sound`,
      samples: new Float32Array(100 + index),
      storage: "streamed",
      ...settings,
    },
  ]);
  const files = writeTitle({ events: Object.fromEntries(sounds) });
  for (const path of Object.keys(files).filter((file) => file.endsWith(".wem"))) {
    files[path] = wems[names[audioOf(files[path]).shape.frames - 100]];
  }
  return files;
}
