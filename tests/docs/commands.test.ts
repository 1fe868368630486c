import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { checkConfig } from "../../compiler/config/schema.ts";
import { succeed } from "../support/package.ts";

const page = readFileSync("docs/commands.md", "utf8");
const flagsIn = (text: string) => new Set(text.match(/(?<![\w-])--[a-z][a-z-]*/g));

test("the page has every command, and just the flags that they take", () => {
  const overview = succeed("--help");
  const commands = overview.match(/(?<=^ {2})[a-z]+(?= \[options])/gm)!;
  expect(commands).toEqual(expect.arrayContaining(["init", "play", "audition"]));
  expect(commands.filter((name) => !page.includes(`bankroll ${name} `))).toEqual([]);
  const helps = commands.map((name) => succeed(name, "--help"));
  expect(flagsIn(page)).toEqual(flagsIn([overview, ...helps].join()));
});

test("the page has a row for every config key, which an error lists", () => {
  const section = page.slice(page.indexOf("## Config"), page.indexOf("## bankroll/compiler"));
  const documented = section.match(/(?<=^\| `)\w+/gm)!;
  expect.assertions(1);
  try {
    checkConfig({ wrong: true }, "config");
  } catch ({ message }) {
    expect(/The keys are (.*)\./.exec(message)![1].split(", ").sort()).toEqual(documented.sort());
  }
});
