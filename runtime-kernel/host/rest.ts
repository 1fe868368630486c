// What no first sound needs on the game thread. A bundler plug-in ships it as a file of its own, with
// its own copy of all that it imports, so none of that may keep state in its module.
import { LINKED } from "./development.ts";
import { flush, load } from "./loading/keeping.ts";
import { oggDecoding } from "./loading/ogg-decoder.ts";
import { rehearsing } from "./loading/rehearse.ts";
import { watchContext } from "./page/watch-context.ts";
import type { Session } from "./session.ts";
import { sendSlice } from "./slices.ts";
import { startSimd, unlinkedSimdCode } from "./start-simd.ts";
import { openSpeakers, surroundFromFile } from "./surround.ts";
import type { WebLoader } from "./web-loader.ts";

export function installRest(session: Session, loader: WebLoader): void {
  session.loading = { load, flush };
  session.outbox.sendSlice = sendSlice;
  loader.decodeRefused = oggDecoding(loader, session.media.lifetime);
  if (!LINKED)
    loader.openSpeakers = () => openSpeakers(session, () => surroundFromFile(session, loader));
  const simd = startSimd(session, LINKED ? session.fetchPart!("simd") : unlinkedSimdCode(session));
  if (!session.earlyPosts) return;
  watchContext(session);
  session.loading.rehearse = rehearsing(session, simd);
  session.loading.rehearse(session.linker.records.filter(({ kind }) => kind === "event"));
}
