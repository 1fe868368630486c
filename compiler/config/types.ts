import type { CompileOptions } from "../compile.ts";

/** Paths start from the config file's folder. */
export interface TitleConfig extends Omit<CompileOptions, "onProgress" | "impulses" | "pack"> {
  /** A folder of banks, `.bnk` or `.pck` files, a `.wproj`, a `.zip` of them, or a JSON library. */
  input?: string | string[];
  /** The folder for the generated code. */
  out?: string;
  /** The WAV file of each Convolution Reverb, by the effect's name or ID. */
  impulses?: Record<string, string>;
}

/** What `bankroll.config.ts` exports, and what the plug-ins take. */
export interface Config extends TitleConfig {
  /** Several titles. The keys beside this one are their defaults. */
  titles?: TitleConfig[];
  /** The folder of a bundler's output that media and unit files go in: "audio" by default. */
  assetsDir?: string;
  /** Joins a build's media into a few files, which are read by HTTP range: true by default. */
  pack?: boolean;
}

export interface PluginOptions extends Config {
  /** The config file. With no `input` or `titles`, `bankroll.config.ts` by default. */
  config?: string;
}

/** Gives a config its type. */
export function defineConfig(config: Config): Config {
  return config;
}
