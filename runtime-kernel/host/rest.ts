// What no first sound needs on the game thread. A bundler plug-in ships it as a file of its own, with
// its own copy of all that it imports, so none of that may keep state in its module.
import { LINKED } from "./development.ts";
import { flush, load } from "./loading/keeping.ts";
import { oggDecoding } from "./loading/ogg-decoder.ts";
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
  if (session.earlyPosts) watchContext(session);
  startSimd(session, LINKED ? session.fetchPart!("simd") : unlinkedSimdCode(session));
}
