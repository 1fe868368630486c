import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { CompileOptions } from "../compile.ts";
import { inputError } from "../model/diagnostics.ts";
import { isPath, type PluginMapping } from "../overrides/plugin-mappings.ts";
import type { Config, PluginOptions, TitleConfig } from "./types.ts";

const CONFIG_NAMES = ["ts", "mts", "js", "mjs"].map((extension) => `bankroll.config.${extension}`);

export interface ProjectTitle {
  inputs: string[];
  /** Absolute, and through no link, as bundlers name the modules in it. */
  out: string;
  options: CompileOptions;
}

/** A config file and the options given beside it, merged. */
export interface Project {
  titles: ProjectTitle[];
  assetsDir: string;
  pack: boolean;
  /** The config file, and those that it imports. */
  configFiles: string[];
}

export function findConfig(folder: string): string | undefined {
  return CONFIG_NAMES.map((name) => join(folder, name)).find((path) => existsSync(path));
}

export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}

function mapValues<Value>(
  record: Record<string, Value>,
  map: (value: Value) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

/** Starts a config's paths from `folder`, and drops the keys that have no value. */
function located(config: Config, folder: string): Config {
  const from = (path: string): string =>
    isAbsolute(path) || folder === "." ? path : join(folder, path);
  const { input, out, names, project, impulses, plugins, titles } = config;
  const moved: Config = {
    ...config,
    input: input && [input].flat().map(from),
    out: out && from(out),
    names: names?.map(from),
    project: project && from(project),
    impulses: impulses && mapValues(impulses, from),
    plugins:
      plugins &&
      mapValues(plugins, (plugin) =>
        isPath(plugin.from) ? { ...plugin, from: resolve(folder, plugin.from) } : plugin,
      ),
    titles: titles?.map((title) => located(title, folder)),
  };
  return Object.fromEntries(Object.entries(moved).filter(([, value]) => value !== undefined));
}

function titleOf(
  { input, out, ...options }: TitleConfig,
  pack: boolean,
  source: string,
): ProjectTitle {
  const refuse = (cause: string): Error => inputError("ERR_BAD_CONFIG", source, cause);
  if (!input || !out) throw refuse(`a title needs the key "${input ? "out" : "input"}".`);
  if (options.bitrate && options.codec === "lossless")
    throw refuse('"bitrate" needs codec "opus".');
  const fromOutput = (plugin: PluginMapping): PluginMapping =>
    isAbsolute(plugin.from) && options.format !== "js"
      ? { ...plugin, from: `./${relative(out, plugin.from).replaceAll(sep, "/")}` }
      : plugin;
  return {
    inputs: [input].flat(),
    out: realPath(resolve(out)),
    options: {
      ...options,
      plugins: mapValues(options.plugins ?? {}, fromOutput),
      // Any other format is packed by the game's bundler.
      ...(options.format === "js" && { pack }),
    },
  };
}

async function readConfig(file: string): Promise<{ config: Config; files: string[] }> {
  if (!existsSync(file)) throw inputError("ERR_INPUT_NOT_FOUND", file, "no such file");
  // jiti and zod are loaded only where there is a config.
  const { value, files } = await (await import("./import-config.ts")).importConfig(resolve(file));
  const { checkConfig } = await import("./schema.ts");
  return { config: located(checkConfig(value, file), dirname(file)), files };
}

/** Options win over the config file, which is looked for in `root` unless they name an input. */
export async function loadProject(options: PluginOptions, root: string): Promise<Project> {
  const { config: named, ...rest } = options;
  const { titles: givenTitles, ...given } = located(rest, root);
  const namesInput = given.input ?? givenTitles;
  const file = named ? resolve(root, named) : namesInput ? undefined : findConfig(root);
  const { config, files } = file ? await readConfig(file) : { config: {}, files: [] };
  const source = file ?? "The Bankroll options";

  const { titles: listed = [{}], assetsDir = "audio", pack = true, ...shared } = config as Config;
  const { assetsDir: givenDir = assetsDir, pack: givenPack = pack, ...overrides } = given;
  const merge = (...[first, second, third]: TitleConfig[]): TitleConfig => ({
    ...first,
    ...second,
    ...third,
    warnings: { ...first.warnings, ...second.warnings, ...third.warnings },
  });
  const titles = (
    givenTitles?.map((title) => merge(shared, overrides, title)) ??
    (given.input ? [{}] : listed).map((title) => merge(shared, title, overrides))
  ).map((title) => titleOf(title, givenPack, source));
  if (new Set(titles.map(({ out }) => out)).size < titles.length) {
    throw inputError("ERR_BAD_CONFIG", source, 'each title needs its own "out" folder.');
  }
  return { titles, assetsDir: givenDir, pack: givenPack, configFiles: files };
}
