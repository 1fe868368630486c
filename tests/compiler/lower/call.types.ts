// Never run: the type check fails if one of these mistakes gets through.
import { call, constant } from "../../../compiler/lower/code/call.ts";

const bus = call("bus", { id: 1 });
const source = call("media", { file: "a.wav", sampleRate: 48_000, channels: 1, frames: 1 });
const sound = call("sound", { id: 2, bus, source, loops: constant("endless") });
const stray = { volum: -6 };

call("play", { node: sound });
// @ts-expect-error There is no such constructor.
call("plays", { node: sound });
// @ts-expect-error A required field is missing.
call("sound", { id: 2, bus });
// @ts-expect-error A field is misspelt.
call("bus", { id: 1, volum: -6 });
// @ts-expect-error The same, through a spread.
call("bus", { id: 1, ...stray });
// @ts-expect-error The same, in a list in a field.
call("ducking", { rules: [{ bus: 1, property: "volume", volume: -6, ...stray }] });
// @ts-expect-error A bus is no node.
call("play", { node: bus });
// @ts-expect-error Only a constructor makes a record.
call("play", { node: { kind: "node", id: 2 } });
// @ts-expect-error No curve has this shape.
call("play", { node: sound, curve: "bent" });
