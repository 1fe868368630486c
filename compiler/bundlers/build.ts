import { EventEmitter, once } from "node:events";
import { dirname, relative, resolve, sep } from "node:path";
import { summarised } from "../cli/summary.ts";
import { lineText, printable } from "../cli/terminal.ts";
import type { Compiled } from "../compile.ts";
import { currentProject } from "../config/current-project.ts";
import { loadProject, type Project, type ProjectTitle } from "../config/project.ts";
import { checkConfig } from "../config/schema.ts";
import type { PluginOptions } from "../config/types.ts";
import type { Cause } from "../emit/causes.ts";
import { decodersFor } from "../emit/decoders.ts";
import { InputError, inputError, type Diagnostic } from "../model/diagnostics.ts";
import { markMedia, packCode, type MediaSource } from "./packs.ts";
import { generate, regenerate, type Regeneration } from "./regenerate.ts";
import { shippedSilences } from "./silent-events.ts";
import { survivingMedia } from "./surviving.ts";
import { linkUnits, type UnitFiles } from "./unit-files.ts";
import type { TitleWatcher } from "./watch.ts";

export function diagnosticText(diagnostics: Diagnostic[], causes?: Cause[]): string {
  return summarised(diagnostics, causes).map(lineText).join("\n");
}

/** Bundlers print an error's message and stack, so both are just its coded diagnostics. */
function rethrow(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const text = diagnosticText(error.diagnostics);
  throw Object.assign(new Error(text), { stack: text });
}

/** The titles of one bundler run, which is all that the four plug-ins have in common. */
export class Build {
  project!: Project;
  /** What the config says, if anything. */
  workletFiles?: boolean;
  /** The bundle is for Node, where a headless engine needs its units' text. */
  isForNode = false;
  isProduction = false;
  hasSourceMaps = true;
  /** Where they are settled before bundling. Otherwise the bundle has placeholders for them. */
  knownUnitFiles: UnitFiles = new Map();
  /** The name of the engine's file in the last bundle that Rollup or Vite rendered, less `.js`. */
  engineFile?: string;
  /** The game's own code in that bundle seems to load, and so may want the late files at once. */
  loadsEarly = false;
  /** What is wrong with each title whose banks are broken now. */
  readonly errors = new Map<ProjectTitle, Diagnostic[]>();
  log: Pick<Console, "info" | "warn" | "error"> = console;
  /** Hears of each outcome while watching: with no regeneration, an error. */
  onOutcome?: (title: ProjectTitle, regeneration?: Regeneration) => void;

  readonly #options: PluginOptions;
  readonly #results = new Map<ProjectTitle, Compiled>();
  readonly #media: MediaSource = {
    bytesOf: (name) => this.#find(({ files }) => files.get(`media/${name}`) as Uint8Array),
    shelfOf: (name) => this.#find(({ shelves }) => shelves.get(name)),
  };
  readonly #wakes = new EventEmitter();
  #currentProject?: () => Promise<Project>;
  #watching?: Promise<TitleWatcher[]>;

  constructor(options: PluginOptions) {
    this.#options = options;
  }

  /** Loads the config, and starts afresh whenever it has changed. */
  async configure(root: string): Promise<void> {
    const { config, ...rest } = this.#options;
    this.#currentProject ??= currentProject(
      async () => loadProject({ ...checkConfig(rest, "The Bankroll options"), config }, root),
      (diagnostics) => this.log.error(diagnosticText(diagnostics)),
    );
    const project = await this.#currentProject().catch(rethrow);
    if (project === this.project) return;
    const plain = project.titles.find(({ options }) => options.format === "js");
    if (plain) {
      const cause = 'has format "js", which is for `bankroll compile` and pages with no bundler.';
      rethrow(inputError("ERR_BAD_CONFIG", plain.out, cause, 'Give the plug-in format: "ts".'));
    }
    if (this.#watching) await this.close();
    this.#results.clear();
    this.errors.clear();
    this.project = project;
    const choices = project.titles.map(({ options }) => options.workletFiles);
    this.workletFiles = choices.includes(true) || choices.find((choice) => choice === false);
    // The build holds the unit files that it needs, so the generated folder needs none.
    for (const { options } of this.project.titles) delete options.workletFiles;
  }

  /**
   * Brings the generated folders up to date before a bundle is made. While watching, broken banks
   * leave the last good output in use or, if there is none yet, are waited for.
   */
  async prepare(watching: boolean): Promise<void> {
    if (!watching) {
      for (const title of this.project.titles) {
        this.#written(title, await generate(title).catch(rethrow));
      }
      return;
    }
    await this.watch();
    while (this.#watching && !this.hasOutput) await once(this.#wakes, "wake");
  }

  /** The bundle loads the audio thread's code from files. */
  linksUnits(isForNode: boolean = this.isForNode): boolean {
    return this.workletFiles ?? !isForNode;
  }

  /** The audio thread's files for the units that some bundled scripts name. */
  link(ids: string[], scripts: string[]): Promise<UnitFiles> {
    return linkUnits(ids, { game: this.isProduction ? scripts : undefined });
  }

  get parameterNames(): Record<number, string> {
    return Object.assign({}, ...[...this.#results.values()].map((one) => one.parameterNames));
  }

  /** Every title has compiled at least once. */
  get hasOutput(): boolean {
    return this.#results.size === this.project.titles.length;
  }

  /** Starts watching if it has not, and waits for any regeneration that is under way. */
  async watch(): Promise<void> {
    const { titles } = this.project;
    const outputs = titles.map(({ out }) => out);
    this.#watching ??= Promise.all(
      titles.map((title) =>
        regenerate(title, outputs, {
          onWritten: (regeneration) => this.#written(title, regeneration),
          onError: (diagnostics) => {
            this.errors.set(title, diagnostics);
            this.log.error(diagnosticText(diagnostics));
            this.onOutcome?.(title);
          },
        }),
      ),
    );
    for (const watcher of await this.#watching) await watcher.settled();
  }

  async close(): Promise<void> {
    const watching = this.#watching;
    this.#watching = undefined;
    this.#wakes.emit("wake");
    for (const watcher of (await watching) ?? []) await watcher.close();
  }

  /** The title that generated a module. */
  titleOf(file: string): ProjectTitle | undefined {
    if (!file.endsWith(".ts")) return undefined;
    return this.project.titles.find((title) =>
      this.#results.get(title)?.files.has(relative(title.out, file).replaceAll(sep, "/")),
    );
  }

  /** The generated module that a relative import means, with or without `.js` or `/index`. */
  resolveGenerated(source: string, importer: string): string | undefined {
    if (!source.startsWith(".")) return undefined;
    const stem = resolve(dirname(importer), source).replace(/\.[jt]s$/, "");
    return [`${stem}.ts`, resolve(stem, "index.ts")].find((file) => this.titleOf(file));
  }

  /** Throws if bundled code holds an event that is silent for want of a file. */
  refuseSilence(code: string[]): void {
    const errors = [...this.#results.values()].flatMap(({ silences }) =>
      shippedSilences(code, silences),
    );
    if (errors.length) rethrow(new InputError(errors));
  }

  /** A generated module as a bundler should take it. `info.ts` only lists files, and loads none. */
  marked(code: string, file: string): string {
    const title = this.project.pack && this.titleOf(file);
    return title && relative(title.out, file) !== "info.ts" ? markMedia(code, this.#media) : code;
  }

  /**
   * Bundled scripts as they should be written, and the files that they need beside them, by their
   * names in the assets folder.
   */
  async finish(
    bundled: string[],
    unitFiles: UnitFiles,
    pack = this.project.pack,
  ): Promise<{ code: string[]; assets: Map<string, Uint8Array> }> {
    const media = survivingMedia(bundled, this.#media.bytesOf);
    const { code, packs, packed } = packCode(bundled, this.#media, pack, this.hasSourceMaps);
    const assets = new Map([
      ...packs,
      ...[...media].filter(([name]) => !packed.has(name)),
      ...(await decodersFor(media)),
      ...[...unitFiles.values()].map(
        ({ name, text }) => [`${name}.js`, Buffer.from(text)] as const,
      ),
    ]);
    return { code, assets };
  }

  #find<Found>(look: (result: Compiled) => Found | undefined): Found | undefined {
    return [...this.#results.values()].map(look).find(Boolean);
  }

  #written(title: ProjectTitle, regeneration: Regeneration): void {
    const { result, fresh, lines } = regeneration;
    this.#results.set(title, result);
    this.errors.delete(title);
    if (fresh.length) this.log.warn(diagnosticText(fresh, result.report.causes));
    if (lines.length) this.log.info(lines.map(printable).join("\n"));
    this.onOutcome?.(title, regeneration);
    this.#wakes.emit("wake");
  }
}
