// SoundSeed Air's deflectors, curves and path, which are objects inside the source.
import { curveRows, placeAt } from "../../../effects/air.ts";
import { wooshDeflector } from "../../../effects/woosh.ts";
import type { PluginRow, PluginSettings } from "../../../model/plugins.ts";
import { ignore, isInert } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { typedPoints } from "./curves.ts";
import { authoredName } from "./plugin-names.ts";

const MOST_SECTIONS = 100;
const READ = new Set(["Frequency", "QFactor", "Gain", "PanX", "PanY", "SectionRatio", "Anchor"]);

function deflectorsOf(source: Authored): Authored[] {
  const deflectors = source.inner("PluginInnerObjectList/List/PluginInnerObject");
  for (const deflector of deflectors) {
    for (const name of deflector.properties.keys()) {
      if (!READ.has(name) && !isInert(deflector, name)) ignore(source, `a deflector's ${name}`);
    }
  }
  return deflectors;
}

function toneOf(deflector: Authored): number[] {
  const read = (name: string, initial: number): number => deflector.number(name, initial);
  return [read("Frequency", 440), read("QFactor", 10), read("Gain", 0)];
}

function curvesOf(plugin: string, source: Authored, settings: PluginSettings): PluginSettings {
  const list = plugin === "woosh" ? "PluginData/WooshData/CurveList" : "PluginData/CurveList";
  const curves = Object.keys(settings).flatMap((key) => {
    const name = authoredName(plugin, key);
    const info = source.named(`${list}/CurveInfo`, name);
    const curve = info && source.number(`${name}Automate`, 0) && source.inner("Curve", info)[0];
    return curve ? [[`${key}Curve`, curveRows(typedPoints(curve))]] : [];
  });
  return Object.fromEntries(curves);
}

export function windSettings(source: Authored, settings: PluginSettings): PluginSettings {
  const deflectors = deflectorsOf(source).map((deflector) => {
    const [frequency, q, gain] = toneOf(deflector);
    const place = placeAt(deflector.number("PanX", 0), deflector.number("PanY", 0));
    return { ...place, frequency, q, gain };
  });
  return { ...settings, deflectors, ...curvesOf("wind", source, settings) };
}

/** A deflector's sections step toward the next one: by ratios, but for the gain. */
function sectionsOf(deflector: Authored, next: Authored | undefined): PluginRow[] {
  const from = toneOf(deflector);
  const to = toneOf(next ?? deflector);
  const count = next ? Math.min(deflector.number("SectionRatio", 1), MOST_SECTIONS) : 1;
  return Array.from({ length: Math.max(count, 1) }, (_, section) => {
    const share = section && section / count;
    const [frequency, q] = [0, 1].map((at) => from[at] * (to[at] / from[at] || 1) ** share);
    const gain = from[2] + (to[2] - from[2]) * share;
    return wooshDeflector([frequency, q, gain], section === 0 && !!deflector.number("Anchor", 0));
  });
}

export function wooshSettings(source: Authored, settings: PluginSettings): PluginSettings {
  const deflectors = deflectorsOf(source).flatMap((each, index, all) =>
    sectionsOf(each, all[index + 1]),
  );
  const path = source
    .elements("PluginData/WooshData/Path/Path2D/PointList/Point")
    .map((point) => placeAt(source.numberIn(point, "XPos"), source.numberIn(point, "YPos")));
  return { ...settings, deflectors, ...curvesOf("woosh", source, settings), path };
}
