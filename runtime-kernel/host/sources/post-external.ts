import unit from "#unit/sources/external-post";
import type { ExternalSource } from "../../link/containers/external-source.ts";
import type { Event } from "../../link/records.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { fetchOwnFile } from "../loading/own-files.ts";
import { pause, retrying } from "../loading/retrying.ts";

/** A file's own rate is not known until it is decoded, so the browser resamples it to this. */
const DECODE_RATE = 48_000;
const ENDLESS_RETRY_MS = 4000;

interface Samples {
  readonly sampleRate: number;
  /** One for mono, or two of equal length. */
  readonly channels: readonly Float32Array[];
}

/** Mono or stereo samples, an AudioBuffer, or the URL of a file that the browser can decode. */
export type ExternalAudio = Samples | AudioBuffer | string | URL;

function isUrl(audio: ExternalAudio): audio is string | URL {
  return typeof audio === "string" || audio instanceof URL;
}

/** A copy, since it is transferred, with silence for any sample that is not finite. */
function copyOf(audio: Samples | AudioBuffer): { sampleRate: number; channels: Float32Array[] } {
  const { sampleRate } = audio;
  const channels =
    "getChannelData" in audio
      ? Array.from({ length: audio.numberOfChannels }, (_, index) => audio.getChannelData(index))
      : audio.channels;
  if (!(sampleRate >= 1 && sampleRate <= 768_000)) {
    throw new RangeError(`External audio cannot have a sample rate of ${sampleRate}.`);
  }
  if (!channels.length || channels.length > 2 || channels[0].length !== channels.at(-1)!.length) {
    throw new RangeError("External audio must be one channel, or two of equal length.");
  }
  const finite = (sample: number): number => (Number.isFinite(sample) ? sample : 0);
  return { sampleRate, channels: channels.map((samples) => new Float32Array(samples).map(finite)) };
}

/** The game would not post an endless event again, so its audio is asked for until it comes. */
async function download(
  url: string,
  event: Event,
  playing: Playing,
  report: (error: unknown) => void,
): Promise<AudioBuffer | undefined> {
  const { session } = playing;
  const { lifetime } = session.media;
  const attempt = async (failures: number): Promise<AudioBuffer> =>
    new OfflineAudioContext(1, 1, DECODE_RATE).decodeAudioData(
      await fetchOwnFile(session, url, failures),
    );
  let buffer = await retrying(attempt, lifetime).catch((error) => void report(error));
  while (!buffer && event.endless) {
    await pause(ENDLESS_RETRY_MS, lifetime);
    if (session.disposed || !session.endings.has(playing.id)) break;
    buffer = await attempt(1).catch(() => undefined);
  }
  return buffer;
}

/** Posts an event, with audio for each external source that it plays. */
export function postExternal(
  poster: Audio | Emitter,
  event: Event,
  sources: Iterable<readonly [source: ExternalSource, audio: ExternalAudio]>,
): Playing {
  if (event?.kind !== "event") {
    throw new TypeError("postExternal() takes one of the generated Events.");
  }
  const given = [...sources].map(([source, audio]) => {
    if (source?.kind !== "externalSource") {
      throw new TypeError(
        "postExternal() takes pairs of one of the ExternalSources and its audio.",
      );
    }
    return { id: source.id, audio: isUrl(audio) ? audio : copyOf(audio) };
  });

  const { session } = poster;

  function prepare(playing: Playing): void {
    function supply(id: number, samples?: ReturnType<typeof copyOf>): void {
      if (!session.endings.has(playing.id)) return;
      const sampleRate = samples?.sampleRate ?? 0;
      session.sendAt(undefined, [unit, "supply", playing.id, id, sampleRate], samples?.channels);
    }

    for (const { id, audio } of given) {
      if (!isUrl(audio)) supply(id, audio);
      else {
        const report = (error: unknown): void =>
          session.receive([
            "diagnostic",
            "ERR_MEDIA_LOAD",
            `Cannot load ${audio}: ${error}`,
            event.name,
          ]);
        void download(`${audio}`, event, playing, report)
          .then((buffer) => buffer && copyOf(buffer))
          .catch((error) => void report(error))
          .then((samples) => supply(id, samples));
      }
    }
    void playing.ended.then(() => session.send([unit, "free", playing.id]));
  }
  return poster.start(event, [unit, given.map(({ id }) => id)], { prepare });
}
