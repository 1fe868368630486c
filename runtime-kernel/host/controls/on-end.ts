import type { EndReason } from "../../link/protocol.ts";
import { check, FUNCTION } from "../checks.ts";
import { PLAYING } from "../handle-rules.ts";
import type { Playing } from "../handles.ts";

/** Calls back as `ended` settles, even if it already has. Returns a function that cancels that. */
export function onEnd(playing: Playing, callback: (reason: EndReason) => void): () => void {
  check("onEnd", "playing", playing, PLAYING);
  check("onEnd", "callback", callback, FUNCTION);
  let listens = true;
  void playing.ended.then((reason) => listens && callback(reason));
  return () => {
    listens = false;
  };
}
