import type { Id } from "../../../model/values.ts";
import type { Authored } from "../document/authored.ts";
import { all } from "../document/element.ts";

/** The IDs that banks may know a source's media by, the likeliest first. */
export function mediaIdsOf(source: Authored): Id[] {
  const listed = [
    ...all(source.element, "MediaIDList/MediaID"),
    ...all(source.element, "ConvertedFileIDList/File"),
  ];
  return [...listed.map(({ attributes }) => Number(attributes.ID) >>> 0), source.id];
}
