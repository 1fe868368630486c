export { createAnalyser, type Analyser, type AnalyserOptions } from "./analyser.ts";
export { createMixStream, type MixStream } from "./mix-stream.ts";
export { createVisualiser, type Visualiser, type VisualiserOptions } from "./visualiser.ts";
