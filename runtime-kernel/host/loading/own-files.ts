import type { Session } from "../session.ts";
import { Downloads, type NetworkOptions } from "./downloads.ts";
import { perSession } from "./per-session.ts";

const createDownloads = ({ options, media }: Session): Downloads =>
  new Downloads(options as NetworkOptions, media.lifetime);

/** One attempt at a file that the game names by its URL. */
export function fetchOwnFile(
  session: Session,
  url: string,
  failures: number,
): Promise<ArrayBuffer> {
  return perSession(session, createDownloads).bytesOf(url, failures);
}
