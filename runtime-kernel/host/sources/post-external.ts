import unit from "#unit/sources/external-post";
import type { ExternalSource } from "../../link/containers/external-source.ts";
import type { Event } from "../../link/records.ts";
import { ARRAY, check, isObject, isRecord, LOCATION, type Rule } from "../checks.ts";
import { DECODED, playable, type Samples } from "../game-mix/samples.ts";
import { loadSource } from "../game-mix/sound-source.ts";
import { POSTER } from "../handle-rules.ts";
import type { Audio, Emitter, Playing } from "../handles.ts";
import { pause } from "../loading/retrying.ts";
import { EVENT } from "../record-rules.ts";

/** Samples, an AudioBuffer, or the URL of a file. */
export type ExternalAudio = Samples | AudioBuffer | string | URL;

const ENDLESS_RETRY_MS = 4000;

const CALL = "postExternal";
const PAIRS: Rule = {
  expects: "a list of [source, audio] pairs",
  isType: (value) => isObject(value) && Symbol.iterator in value,
};
const SOURCE: Rule = {
  expects: "one of the generated ExternalSources",
  isType: (value) => isRecord(value, "externalSource"),
};

/** A URL, or a playable copy of the samples. */
function checkedAudio(name: string, audio: ExternalAudio): string | Samples {
  if (LOCATION.isType(audio)) return `${audio}`;
  check(CALL, name, audio, { ...DECODED, expects: `a URL, ${DECODED.expects}` });
  try {
    return playable(audio as Samples);
  } catch (error) {
    throw new RangeError(`${CALL}(): ${name} cannot be played: ${(error as Error).message}.`);
  }
}

/** With no samples, the source's sounds fail. */
function supply({ session, id }: Playing, source: number, samples?: Samples): void {
  if (!session.endings.has(id)) return;
  const channels = samples && [...samples.channels];
  session.sendAt(undefined, [unit, "supply", id, source, samples?.sampleRate ?? 0], channels);
}

/** The game would not post an endless event again, so its audio is asked for until it comes. */
async function loadAgain({ session, id }: Playing, url: string): Promise<Samples | undefined> {
  let samples;
  while (!samples) {
    await pause(ENDLESS_RETRY_MS, session.media.lifetime);
    if (session.disposed || !session.endings.has(id)) break;
    samples = await loadSource(session, url).catch(() => undefined);
  }
  return samples;
}

async function supplyFrom(
  playing: Playing,
  source: number,
  url: string,
  event: Event,
): Promise<void> {
  const { session } = playing;
  try {
    supply(playing, source, await loadSource(session, url));
  } catch (error) {
    session.receive(["diagnostic", "ERR_MEDIA_LOAD", (error as Error).message, event.name]);
    if (!event.endless || !session.transport.download) supply(playing, source);
    else void loadAgain(playing, url).then((samples) => supply(playing, source, samples));
  }
}

/** Posts an event, with audio for each external source that it plays. */
export function postExternal(
  poster: Audio | Emitter,
  event: Event,
  sources: Iterable<readonly [source: ExternalSource, audio: ExternalAudio]>,
): Playing {
  check(CALL, "poster", poster, POSTER);
  check(CALL, "event", event, EVENT);
  check(CALL, "sources", sources, PAIRS);
  const given = [...sources].map((pair, index) => {
    check(CALL, `sources[${index}]`, pair, ARRAY);
    check(CALL, `sources[${index}][0]`, pair[0], SOURCE);
    return { id: pair[0].id, audio: checkedAudio(`sources[${index}][1]`, pair[1]) };
  });

  const { session } = poster;
  function prepare(playing: Playing): void {
    for (const { id, audio } of given) {
      if (typeof audio !== "string") supply(playing, id, audio);
      else {
        const loading = supplyFrom(playing, id, audio, event);
        session.supplies.add(loading);
        void loading.then(() => session.supplies.delete(loading));
      }
    }
    void playing.ended.then(() => session.send([unit, "free", playing.id]));
  }
  return poster.start(event, [unit, given.map(({ id }) => id)], { prepare });
}
