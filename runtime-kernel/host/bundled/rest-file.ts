// The package's build makes of this the game thread's late file.
import surround from "#unit/surround/enable";
import { readAhead } from "../../link/obtaining/read-ahead.ts";
import type { AudioOptions } from "../create-audio.ts";
import { installRest } from "../rest.ts";
import type { Session } from "../session.ts";
import { openSpeakers } from "../surround.ts";
import type { WebLoader } from "../web-loader.ts";
import { PackedDownloads } from "./packed-downloads.ts";

/** It may be called again, and then does nothing. */
export function install(session: Session, loader: WebLoader): void {
  if (session.loading || session.disposed) return;
  loader.downloads = new PackedDownloads(session.options as AudioOptions, session.media.lifetime);
  loader.openSpeakers = () =>
    openSpeakers(session, () => session.fetchPart!("surround").then(() => surround));
  session.transport.readAhead = readAhead;
  installRest(session, loader);
  // The engine may be holding commands back for the rest, and looks again with each message.
  if (session.lastId || session.linker.records.length) session.sendAt(undefined, ["link", []]);
}
