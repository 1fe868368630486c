export { compile, type CompileOptions, type CompileResult } from "./compile.ts";
export type { EventReport, Report } from "./emit/report.ts";
export { InputError, type Diagnostic } from "./model/diagnostics.ts";
export type { Input } from "./read/index.ts";
export type { PluginMapping } from "./supplied/plugins.ts";
