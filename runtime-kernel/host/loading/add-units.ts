import { scriptOf, type UnitCode } from "../../link/unit.ts";
import { codedError } from "../diagnostics.ts";

/** Evaluating a module stalls the audio thread, by a few milliseconds for this much. */
const MODULE_CHARACTERS = 20_000;

export async function addScript(context: BaseAudioContext, script: BlobPart): Promise<void> {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    await context.audioWorklet.addModule(url);
  } finally {
    // WebKit rejects addModule if the URL is revoked any sooner.
    URL.revokeObjectURL(url);
  }
}

/** Adds one module's worth of the first units, which have text, and takes them off the list. */
export function addTexts(context: BaseAudioContext, units: UnitCode[]): Promise<void> {
  const { name } = units[0];
  let text = "";
  while (units[0]?.text && text.length < MODULE_CHARACTERS) text += scriptOf(units.shift()!);
  return addScript(context, text).catch((error) => {
    throw codedError("ERR_WORKLET_LOAD", `Cannot load ${name}: ${error}`);
  });
}

/** Units that have no text come from files, through `addFile`. */
export async function addUnits(
  context: BaseAudioContext,
  units: UnitCode[],
  addFile: (name: string) => Promise<void>,
): Promise<void> {
  while (units.length) {
    await (units[0].text ? addTexts(context, units) : addFile(units.shift()!.name));
  }
}
