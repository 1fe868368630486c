import type { Source } from "../model/nodes.ts";
import type { Title } from "../model/title.ts";
import { label } from "./labels.ts";
import { sequenceFacts } from "./midi.ts";
import { pluginLine } from "./mixing.ts";
import { line, phrase, type Outline } from "./outline.ts";
import { seconds } from "./units.ts";

/** One line for each language that the source is in. */
export function sourceLines(title: Title, source: Source): Outline[] {
  if (source.kind === "plugin") return [pluginLine(title, "source", source.plugin)];
  if (source.kind === "external")
    return [line(`external source ${label(title, "externalSource", source.cookie)}`)];
  const name = label(title, "media", source.media);
  const heading = `${source.kind === "midi" ? "MIDI" : "media"} ${source.media}${name === String(source.media) ? "" : ` (${name})`}`;
  const notes = source.kind === "midi" && sequenceFacts(title, source.media);
  if (notes) return [line(`${heading}: ${notes}`)];
  const versions = title.media.get(source.media);
  if (!versions) {
    const fault = title.unusableMedia.find(({ id }) => id === source.media);
    return [line(`${heading}: ${fault ? `unusable (${fault.code})` : "missing"}`)];
  }
  return versions.map(({ language, audio: { shape } }) => {
    const { codec, channels, sampleRate, frames, loop } = shape;
    const facts = phrase(
      language,
      seconds(frames / sampleRate),
      codec,
      ["mono", "stereo"][channels - 1] ?? `${channels} channels`,
      `${sampleRate} Hz`,
      loop !== null &&
        `loop points ${seconds(loop.start / sampleRate)} to ${seconds(loop.end / sampleRate)}`,
      "streamed" in source && source.streamed && "streamed",
    );
    return line(`${heading}: ${facts}`);
  });
}
