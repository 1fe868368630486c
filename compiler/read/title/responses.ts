import type { Content } from "../../cache/content.ts";
import { diagnostic, type Diagnostic } from "../../model/diagnostics.ts";
import type { Recording } from "../../model/media.ts";
import type { Plugin } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { locateEach, readPart, type InputFile } from "../input/file.ts";
import { asResponse } from "../media/response.ts";
import { readStoredResponse } from "../media/stored-response.ts";
import type { BankFile } from "./banks.ts";
import type { LooseMedia } from "./loose-media.ts";

/** Gives each Convolution Reverb the response that a bank or a loose file stores for it. */
export async function readResponses(
  plugins: Map<Id, Plugin>,
  banks: BankFile[],
  loose: LooseMedia[],
  notes: Diagnostic[],
): Promise<void> {
  const reverbs = [...plugins.values()].filter(({ known }) => known?.name === "convolutionReverb");
  const wanted = new Set(reverbs.flatMap(({ media }) => media));
  const responses = new Map<Id, Recording>();

  function read(id: Id, file: InputFile, content: Content): void {
    if (!wanted.has(id) || responses.has(id) || content.length === 0) return;
    const bytes = readPart(content, file.shown);
    try {
      responses.set(id, asResponse(readStoredResponse(bytes, `${file.shown}, media ${id}`)));
    } catch (error) {
      const message = `${file.path}: the impulse response in media ${id} cannot be used: ${(error as Error).message}.`;
      const remedy = "Generate the SoundBanks again, for Web, Windows, Mac or Linux.";
      const place = { file: file.path, object: { kind: "media", id } };
      notes.push(diagnostic("WARN_MEDIA_MALFORMED", message, { ...place, remedy }));
    }
  }

  for (const { file, media } of banks) {
    for (const { id, content } of media) read(id, file, content);
  }
  const ids = new Map(loose.filter(({ id }) => wanted.has(id)).map(({ file, id }) => [file, id]));
  await locateEach([...ids.keys()], (file, content) => read(ids.get(file)!, file, content));

  for (const reverb of reverbs) {
    const response = responses.get(reverb.media[0]);
    if (response) reverb.response = response;
  }
}
