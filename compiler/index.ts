export { compile, type CompileOptions, type CompileResult } from "./compile.ts";
export { defineConfig, type Config, type TitleConfig } from "./config/types.ts";
export type { Cause } from "./emit/causes.ts";
export type { EventReport, Report } from "./emit/report.ts";
export { inspect, type Inspection } from "./inspect-input.ts";
export { InputError, type Diagnostic, type DiagnosticCode } from "./model/diagnostics.ts";
export type { Input, ReadOptions } from "./read/index.ts";
export type { PluginMapping } from "./overrides/plugin-mappings.ts";
