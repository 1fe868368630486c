import { describePlugin } from "../../../effects/index.ts";
import { faultIn, InputError, inputError, type Diagnostic } from "../../../model/diagnostics.ts";
import type { Recording } from "../../../model/media.ts";
import type { MidiSequence } from "../../../model/midi.ts";
import { causeOf, readBytes, type InputFile } from "../../input/file.ts";
import type { FileFinder } from "../../input/find.ts";
import { asResponse } from "../../media/response.ts";
import { readStandardMidi } from "../../midi/files.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { first } from "../document/element.ts";
import { slotsOf } from "../objects/effect-slots.ts";
import { overrider } from "../objects/mixing.ts";
import { definitionOf, readSettings } from "../objects/plugin.ts";
import { languageOf } from "../objects/sound.ts";
import { mediaIdsOf } from "./media-ids.ts";
import { convertedAudio } from "./converted.ts";
import { impulseRecipe } from "./impulse-recipe.ts";
import type { FileMemory } from "../file-memory.ts";
import { readOriginal, type Original } from "./original.ts";
import type { RenderedEffect } from "./recipe.ts";
import { matrixOf, sourceRecipe } from "./source-recipe.ts";

const USUAL_FOLDER = "Originals";

/** Makes audio from the files in a project's Originals folder. */
export class Originals {
  /** Of files that are there, and cannot be used. */
  readonly errors: Diagnostic[] = [];
  /** The files on disk that were read. */
  readonly paths: string[] = [];
  readonly #find: FileFinder;
  readonly #memory?: FileMemory;
  readonly #read = new Map<string, Original | undefined>();

  constructor(find: FileFinder, memory?: FileMemory) {
    this.#find = find;
    this.#memory = memory;
  }

  /** What an audio source becomes. Undefined, once that is reported, if it has no usable file. */
  async audioOf(
    source: Authored,
    offset = 0,
  ): Promise<{ audio: Recording; file: string } | undefined> {
    const language = languageOf(source);
    const name = first(source.element, "AudioFile")?.text;
    const original = await this.#open(
      `${language ? `Voices/${language}` : "SFX"}/${name}`,
      source.parent!,
      { kind: "media", id: mediaIdsOf(source)[0] },
    );
    if (!original) return undefined;
    const { effects, responses } = await this.#renderedEffects(source.parent!);
    const renderer = effects.length > 0 ? await import("./render-effects.ts") : undefined;
    const { sampleRate, channels } = original.shape;
    const width = matrixOf(source, original)?.length ?? channels;
    const lengthen = (dry: number): number =>
      effects.reduce((frames, effect) => {
        const { shape } = responses.find((each) => each.fingerprint() === effect.response) ?? {};
        const ringing = shape ? Math.ceil((shape.frames * sampleRate) / shape.sampleRate) : 0;
        return renderer!.lengthAfter(effect, frames, sampleRate, width) + ringing;
      }, dry);
    const recipe = sourceRecipe(source, original, { effects, lengthen }, offset);
    return { audio: convertedAudio(original, recipe, responses), file: original.file.path };
  }

  /** What a MIDI source holds. Undefined, once that is reported, if it has no usable file. */
  async midiOf(source: Authored): Promise<MidiSequence | undefined> {
    const file = this.#locate(`SFX/${first(source.element, "MidiFile")?.text}`, source.parent!, {
      kind: "media",
      id: mediaIdsOf(source)[0],
    });
    if (file?.disk) this.paths.push(file.disk);
    try {
      return file && readStandardMidi(await readBytes(file), file.shown);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const fault of error.diagnostics) this.#blame(fault, source.parent!);
      return undefined;
    }
  }

  /** A Convolution Reverb's impulse response, if it has one that can be read. */
  async responseOf(reverb: Authored): Promise<Recording | undefined> {
    const name = reverb.held()[0]?.text("DataFileName");
    if (!name) return undefined;
    const folder = reverb.element.attributes.PluginName;
    const original = await this.#open(`Plugins/${folder}/${name}`, reverb, {
      kind: "plugin",
      id: reverb.id,
    });
    if (!original) return undefined;
    const audio = convertedAudio(original, impulseRecipe(reverb, original));
    try {
      return asResponse(audio);
    } catch (error) {
      throw inputError(
        "ERR_BAD_IMPULSE",
        original.file.shown,
        `${causeOf(error)}.`,
        `Trim it in ${reverb.label}.`,
      );
    }
  }

  async #renderedEffects(
    node: Authored,
  ): Promise<{ effects: RenderedEffect[]; responses: Recording[] }> {
    const [effects, responses]: [RenderedEffect[], Recording[]] = [[], []];
    const owner = overrider(node, "OverrideEffect");
    for (const { effect, rendered, bypassed } of slotsOf(owner)) {
      if (!rendered || bypassed || owner.flag("BypassEffect")) continue;
      const definition = definitionOf(effect);
      const convolves = definition?.name === "convolutionReverb";
      const response = convolves ? await this.responseOf(effect) : undefined;
      if (!definition || (convolves && !response)) {
        ignore(owner, `its rendered ${effect.label}`);
        continue;
      }
      const settings = readSettings(effect, definition);
      const { name, variant } = describePlugin(definition, settings, { rtpcs: [], states: [] });
      effects.push({ name: variant ?? name, settings, response: response?.fingerprint() });
      if (response) responses.push(response);
    }
    return { effects, responses };
  }

  #blame(fault: Diagnostic, user: Authored): void {
    this.errors.push({ ...fault, message: `${fault.message} It is used by ${user.label}.` });
  }

  /** `object` is what the file is for, which an override may supply. */
  #locate(path: string, user: Authored, object: Diagnostic["object"]): InputFile | undefined {
    const { settings } = user.project;
    const folder =
      settings.named("MiscSettings/MiscSettingEntry", "Originals")?.text || USUAL_FOLDER;
    const file = this.#find(`${folder}/${path}`) ?? this.#find(`${USUAL_FOLDER}/${path}`);
    if (!file) {
      const missing = `${folder}/${path}`.replaceAll("\\", "/");
      return user.project.warn(
        "WARN_MISSING_ORIGINAL",
        user,
        `needs ${missing}, which is missing.`,
        { object },
      );
    }
    return file;
  }

  async #open(
    path: string,
    user: Authored,
    object: Diagnostic["object"],
  ): Promise<Original | undefined> {
    const file = this.#locate(path, user, object);
    if (!file) return undefined;
    if (this.#read.has(file.path)) return this.#read.get(file.path);
    if (file.disk) this.paths.push(file.disk);
    const original = await readOriginal(file, this.#memory).catch((error: unknown): undefined => {
      if (!(error instanceof InputError)) throw error;
      for (const fault of error.diagnostics) {
        if (fault.code === "ERR_BAD_IMPULSE") {
          const problem = `has no response: ${faultIn(fault)}`;
          user.project.warn("WARN_NO_IMPULSE", user, problem, {
            object,
            remedy: "Compile the generated banks, which hold it.",
          });
        } else this.#blame(fault, user);
      }
    });
    this.#read.set(file.path, original);
    return original;
  }
}
