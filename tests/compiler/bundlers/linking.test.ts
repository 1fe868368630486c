import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { wordsIn } from "../../../compiler/linking/facts.ts";
import { Program } from "../../../compiler/linking/program.ts";
import { scriptsOf } from "../../../compiler/linking/scripts.ts";
import { shortened } from "../../../compiler/linking/shorten.ts";

const PRELUDE = `// runtime-kernel/engine/linking.ts
  function fromRest(parts) { return parts; }
  function anyGiven() { return true; }
  function standIn(awaited) { return { awaited }; }
  export { standIn as "loading-awaited-code.standIn" };`;

/** Links a core that calls `report`, and runs its files in order. A name that starts with `my` is private. */
function linked(core: string, { words = [] as string[], late = "" } = {}) {
  const code = `${PRELUDE}\n${core}\n// runtime-kernel/units/late.ts\n${late}`;
  const privateNames = code.match(/\bmy\w+/g) ?? [];
  const vocabulary = {
    privateNames,
    recordNames: ["loop", "sine"],
    calledNames: ["act"],
    pluginNames: [],
  };
  const ids = late ? ["actions-set-property"] : [];
  const link = { ids, gameWords: new Set(words), nameOf: (id) => `test.${id}`, name: "link" };
  const scripts = scriptsOf(new Program({ code, ...vocabulary }), link);
  const reports: unknown[] = [];
  const scope: any = { report: (value) => reports.push(value), record: { loop: 2, shape: "sine" } };
  const [first, rest] = shortened([...scripts.values()], new Set(privateNames));
  const run = (script: string) => runInNewContext(`{${script}}`, scope);
  run(first);
  return { first, rest, reports, run, scope };
}

test("drops members that nothing reads, and branches on what nothing gives", () => {
  const { first, reports } = linked(`
    var Thing = class {
      myTap;
      myUnread = new Map(["field"]);
      myUnused() { return "method"; }
      myWork() { if (this.myTap) report("tapped"); this.myTap?.go("chain"); return "worked"; }
    };
    report(new Thing().myWork());`);
  expect(reports).toEqual(["worked"]);
  expect(first).not.toMatch(/field|method|tapped|chain|my[A-Z]/);
});

test("keeps a property that only the object's own definition gives", () => {
  const { reports } = linked(`
    var TABLE = { myKey: 1 };
    var Inner = class { myTotal = 2; };
    var Outer = class { myInner = new Inner(); mySum() { return this.myInner.myTotal; } };
    report([TABLE.myKey, new Outer().mySum()]);`);
  expect(reports).toEqual([[1, 2]]);
  expect(linked('var A = { shape: "sine" }; report(A.shape === "sine");').reports).toEqual([true]);
});

test("an optional chain still stops short of a method that nothing has", () => {
  const core = "var { absent } = record; report([absent?.myMethod(1), absent?.myField.length]);";
  expect(linked(core).reports).toEqual([[undefined, undefined]]);
});

test("keeps the effects of what it drops", () => {
  const { reports } = linked(`
    var Thing = class {
      myUnread = report("field");
      constructor() { this.myOther = report("assigned"); }
    };
    new Thing(), report("called", 0)?.myNothing;`);
  expect(reports).toEqual(["field", "assigned", "called"]);
});

test("a record's field, a word that it holds and a flag each follow the game's words", () => {
  const core = `
    var LOOPS = anyGiven("loop");
    function shaped(shape) { switch (shape) { case "sine": return 1; default: return 0; } }
    report([record.loop ?? 0, shaped(record.shape), LOOPS]);`;
  expect(linked(core, { words: ["loop", "sine"] }).reports).toEqual([[2, 1, true]]);
  expect(linked(core).reports).toEqual([[0, 0, false]]);
});

test("what only late code calls comes with it, once", () => {
  const core = `
    var Thing = class {
      myValue = 1;
      get myDouble() { return this.myValue * 2 + "getter".length; }
    };
    var thing = new Thing();
    var late = fromRest({ myLater: () => "later" });
    globalThis.ask = () => report(late.myLater?.());`;
  const late = `function act() { report(thing.myDouble); } export { act as "actions-set-property.act" };`;
  const { first, rest, reports, run, scope } = linked(core, { late });
  expect(first).not.toMatch(/getter|later/);
  scope.ask();
  for (const script of [rest, first, rest]) run(script);
  scope.ask();
  const [[registry]] = Object.values(scope.link) as any;
  registry["test.actions-set-property"].act();
  expect(reports).toEqual([undefined, "later", 8]);
});

test("a method has only what it can do before the rest comes, and is whole after", () => {
  const core = `
    var Base = class { myWork() { return "base"; } };
    var Thing = class extends Base {
      myHook;
      get myIsHooked() { return !!this.myHook; }
      myTell() { this.myHook?.("told"); }
      myWork() { this.myTell(); return this.myIsHooked ? "hooked " + super.myWork() : "plain"; }
    };
    var thing = new Thing();
    globalThis.ask = () => report(thing.myWork());`;
  const late = `function act() { thing.myHook = report; } export { act as "actions-set-property.act" };`;
  const { first, rest, reports, run, scope } = linked(core, { late });
  expect(first).not.toMatch(/hooked|told/);
  scope.ask();
  run(rest);
  scope.ask();
  const [[registry]] = Object.values(scope.link) as any;
  registry["test.actions-set-property"].act();
  scope.ask();
  expect(reports).toEqual(["plain", "plain", "told", "hooked base"]);
});

test("a closure that was made before the rest came does all that it should after", () => {
  const core = `
    var Thing = class { myHook; myLater() { return () => report(this.myHook?.() ?? "plain"); } };
    var thing = new Thing();
    globalThis.ask = thing.myLater();`;
  const late = `function act() { thing.myHook = () => "hooked"; } export { act as "actions-set-property.act" };`;
  const { rest, reports, run, scope } = linked(core, { late });
  run(rest);
  const [[registry]] = Object.values(scope.link) as any;
  registry["test.actions-set-property"].act();
  scope.ask();
  expect(reports).toEqual(["hooked"]);
});

test("late code is in the first file of a game that spells its call", () => {
  const core = 'var late = fromRest({ myCall: () => "called" }, ".call"); report(late.myCall?.());';
  const reportsOf = (script) => linked(core, { words: [...wordsIn([script])] }).reports;
  expect([reportsOf("a.call()"), reportsOf("call()")]).toEqual([["called"], [undefined]]);
});
