// Writes small Wwise projects. An object's GUID is made from its name, so names must be unique.
import { encodeFloatWav } from "../../runtime-kernel/codecs/wav.ts";
import { nameToId } from "../../compiler/model/names.ts";
import { bytesOf } from "./inputs.ts";

export const RATE = 8000;
export const guid = (name: string) => `{${nameToId(name).toString(16).toUpperCase()}}`;
/** The ID of a node that is written here. */
export const shortId = (name: string) => nameToId(name) & 0x3fffffff;

export const element = (tag: string, ...content: string[]) =>
  `<${tag}>${content.join("\n")}</${tag}>`;
export const link = (name: string, tag = "ObjectRef", more = "") =>
  `<${tag} Name="${name}" ID="${guid(name)}" ${more}/>`;

const text = (value) => (typeof value === "boolean" ? (value ? "True" : "False") : value);

/** A value may be given by platform, or as the XML inside its property. */
export function properties(values = {}) {
  const listed = Object.entries(values).map(([name, value]) => {
    if (`${value}`.startsWith("<")) return `<Property Name="${name}">${value}</Property>`;
    if (typeof value !== "object") return `<Property Name="${name}" Value="${text(value)}"/>`;
    const each = Object.entries(value).map(
      ([platform, own]) => `<Value Platform="${platform}">${text(own)}</Value>`,
    );
    return `<Property Name="${name}">${element("ValueList", ...each)}</Property>`;
  });
  return element("PropertyList", ...listed);
}

/** A reference is an object's name, or the XML of an object of its own. */
export function object(
  tag: string,
  name: string,
  { values = {}, refs = {}, children = [], lists = {}, more = "", attributes = "" } = {},
) {
  const references = Object.entries(refs).map(
    ([key, to]: [string, string]) =>
      `<Reference Name="${key}">${to.startsWith("<") ? element("Custom", to) : link(to)}</Reference>`,
  );
  const listed = Object.entries(lists).map(
    ([key, items]: [string, string[]]) =>
      `<ObjectList Name="${key}">${items.join("")}</ObjectList>`,
  );
  return `<${tag} Name="${name}" ID="${guid(name)}" ShortID="${shortId(name)}" ${attributes}>
    ${properties(values)}${element("ReferenceList", ...references)}
    ${element("ChildrenList", ...children)}${element("ObjectLists", ...listed)}${more}</${tag}>`;
}

export const source = (
  name: string,
  file = "tone.wav",
  { language = "SFX", more = "", ...spec } = {},
) =>
  object("AudioFileSource", name, {
    ...spec,
    more: element("Language", language) + element("AudioFile", file) + more,
  });

export const sound = (name: string, spec = {}) =>
  object("Sound", name, { children: [source(`${name} source`)], ...spec });

export const plugin = (tag: string, name: string, id: number, spec = {}) =>
  object(tag, name, {
    ...spec,
    attributes: `PluginName="Wwise Convolution Reverb" CompanyID="0" PluginID="${id}"`,
  });

/** An action is the name of what to play, or its values and references. */
export const event = (name: string, ...actions) =>
  object("Event", name, {
    children: actions.map((action, index) =>
      object(
        "Action",
        `${name} ${index}`,
        typeof action === "string" ? { refs: { Target: action } } : action,
      ),
    ),
  });

export function curve(name: string, flags: number, ...points) {
  const listed = points.map(([x, y, shape]) =>
    element(
      "Point",
      element("XPos", x),
      element("YPos", y),
      shape ? element("SegmentShape", shape) : "",
    ),
  );
  return object("Curve", name, { values: { Flags: flags }, more: element("PointList", ...listed) });
}

export const workUnit = (name: string, objects: string[], mode = "Standalone") =>
  `<?xml version="1.0" encoding="utf-8"?>
<WwiseDocument Type="WorkUnit"><Objects>
${object("WorkUnit", name, { children: objects, attributes: `PersistMode="${mode}"` })}
</Objects></WwiseDocument>`;

export const wav = (...channels: ArrayLike<number>[]) =>
  encodeFloatWav({
    sampleRate: RATE,
    channels: channels.map((samples) => Float32Array.from(samples)),
  });

/** `objects` are in one work unit, beside a main bus and a second of "tone.wav" at 0.5. */
export function writeProject(
  objects: string[],
  { values = {}, more = "", files = {}, schema = 133 } = {},
) {
  const named = (tag: string, ...names: string[]) => names.map((name) => link(name, tag));
  const all = {
    "Game.wproj": `<WwiseDocument Type="Project" SchemaVersion="${schema}"><ProjectInfo><Project Name="Game">
      ${element("Platforms", ...named("Platform", "Mac", "Windows"))}
      ${element("LanguageList", ...named("Language", "English(US)", "French", "German", "SFX"))}
      ${properties(values)}${more}</Project></ProjectInfo></WwiseDocument>`,
    "Busses/Mixer.wwu": workUnit("Mixer", [object("Bus", "Main Audio Bus")]),
    "Containers/Work.wwu": workUnit("Work", objects),
    "Originals/SFX/tone.wav": wav(Array(RATE).fill(0.5)),
    ...files,
  };
  return Object.fromEntries(
    Object.entries(all).map(([path, content]) => [
      path,
      typeof content === "string" ? bytesOf(content) : content,
    ]),
  );
}
