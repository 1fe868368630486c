import type { MusicNode } from "../../../model/music.ts";
import { call, type Code } from "../../code.ts";
import { placeOf, type Lowering } from "../../lowering.ts";
import { lowerPlaylist, lowerMusicSwitch } from "./containers.ts";
import { lowerSegment } from "./segment.ts";

export function lowerMusic(lowering: Lowering, node: MusicNode): Code {
  switch (node.kind) {
    case "musicSegment":
      return lowerSegment(lowering, node);
    case "musicPlaylist":
      return lowerPlaylist(lowering, node);
    case "musicSwitch":
      return lowerMusicSwitch(lowering, node);
    case "musicTrack":
      lowering.warn(
        "WARN_NOT_PLAYABLE",
        placeOf("node", node),
        "is a music track, which plays only in its segment.",
      );
      return call("nothing", { id: node.id });
  }
}
