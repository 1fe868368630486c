import type { MusicNode } from "../../model/music.ts";
import { call, type Code } from "../code.ts";
import { placeOf, type Lowering } from "../lowering.ts";

export function lowerMusic(lowering: Lowering, node: MusicNode): Code {
  lowering.cannot(
    "WARN_NOT_PLAYED",
    placeOf("node", node),
    "is interactive music, which is not played.",
  );
  return call("nothing", { id: node.id });
}
