import { expect, test } from "vitest";
import { lower } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { allSets, inputOf, optionsOf } from "./bank-sets.ts";
import { convertShape } from "./stated-facts.ts";

const ABSENT = /^WARN_(MISSING_\w+|MEDIA_PREFETCH_ONLY|NO_IMPULSE)$/;
/** Reflect, SoundSeed Grain and SoundSeed Impact. */
const LEFT_OUT = [0x00ab0003, 0x00b70002, 0x00740003];

const isThirdParty = (pluginType: number) => (pluginType & 0xfff0) !== 0;

test.each(allSets)("%s loses only what is absent, or a plug-in that is left out", async (set) => {
  const { title } = await readTitle([inputOf(set)], optionsOf(set));
  const { losses, diagnostics } = await lower(title, { convert: convertShape });
  const causes = new Set(losses.map(({ cause }) => cause));
  const isExcused = ({ code, object }) => {
    if (code !== "WARN_UNKNOWN_PLUGIN") return ABSENT.test(code);
    const { pluginType } = title.plugins.get(object.id)!;
    return isThirdParty(pluginType) || LEFT_OUT.includes(pluginType);
  };
  expect(diagnostics.filter((each) => causes.has(each.cause!) && !isExcused(each))).toEqual([]);
});
