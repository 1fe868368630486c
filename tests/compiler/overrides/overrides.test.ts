import { expect, test } from "vitest";
import { compile } from "../../../compiler/index.ts";
import { nameToId } from "../../../compiler/model/names.ts";
import { f32, join, u32, writeTitle } from "../../support/bank-writer/index.ts";
import { chord } from "../../support/chord.ts";
import { inputOf } from "../../support/compiled.ts";
import { held, wavOf } from "../../support/mixing.ts";
import { convolution } from "../../support/plugin-blocks.ts";

const input = inputOf(
  writeTitle({
    effects: { Hall: convolution() },
    events: {
      step: { ...held(1, 0.1), effects: ["Hall"] },
      buzz: { ...held(1, 0.1), effects: [{ pluginType: 0xaa1233, block: f32(1) }] },
    },
  }),
);
const eventOf = ({ report }, name) => report.events.find((event) => event.name === name);
const crusher = { from: "../crusher.js", export: "crusher" };

test("what is not supplied is bypassed, with the way to supply it", async () => {
  const result = await compile(input);
  const messages = result.diagnostics.map(({ message }) => message).join("\n");
  expect(messages).toContain(`--impulse ${nameToId("Hall")}=FILE`);
  expect(messages).toContain("--plugin 0x00aa1233=");
  expect(eventOf(result, "step")).toMatchObject({
    support: "partial",
    reasons: ["WARN_NO_IMPULSE"],
  });
});

test("a response is found by name or ID, counts in the duration, and is never lossy", async () => {
  for (const name of ["hall", `${nameToId("Hall")}`]) {
    const impulses = { [name]: wavOf(...chord(24_000)[0]) };
    const result = await compile(input, { impulses });
    expect(eventOf(result, "step").support).toBe("full");
    expect(eventOf(result, "step").duration).toBeCloseTo(0.6, 1);
    // The other is the sounds' steady level.
    const media = [...result.files.keys()].filter((path) => /^media.*(?<!\.js)$/.test(path));
    expect(media).toEqual(Array(2).fill(expect.stringMatching(/\.(wav|flac)$/)));
  }
});

test("a mapped plug-in is imported by a path from the output, and has the bound given", async () => {
  const result = await compile(input, { plugins: { 0xaa1233: { ...crusher, seconds: 1 } } });
  expect(result.files.get("banks/Main.ts")).toContain('import { crusher } from "../../crusher.js"');
  expect(eventOf(result, "buzz").support).toBe("full");
  expect(eventOf(result, "buzz").duration).toBeCloseTo(1.1, 1);
});

test("a mapping that matches nothing is reported, with the IDs that would", async () => {
  const { diagnostics } = await compile(input, { plugins: { 7: crusher } });
  const { message } = diagnostics.find(({ code }) => code === "WARN_UNUSED_PLUGIN")!;
  expect(message).toContain("0x00aa1233");
});

test.each([
  [{ impulses: { Cave: wavOf(1) } }, /"Cave".*no such.*"Hall"/],
  [{ impulses: { Hall: "no-such.wav" } }, /no-such.wav: cannot be read/],
  [{ impulses: { Hall: f32(1, 2, 3, 4) } }, /Give a whole WAV/],
  [{ impulses: { Hall: wavOf(1, 2, 3).subarray(0, 50) } }, /Give a whole WAV/],
  [
    { impulses: { Hall: join([wavOf(1, 0), Buffer.from("irmd"), u32(4), u32(0)]) } },
    /factory.*scrambled.*banks store/,
  ],
  [{ impulses: { Hall: wavOf(1), hall: wavOf(1) } }, /twice/],
  [{ plugins: { 7: { ...crusher, export: "a; b" } } }, /name of an export/],
])("bad option %# is refused", async (options, message) => {
  await expect(compile(input, options)).rejects.toThrow(message);
});
