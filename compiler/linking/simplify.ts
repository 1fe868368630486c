// Goes by names alone, with no types: a property that no code gives a value is undefined on every
// object, and a member that no code reads is of no use on any.
import type { ClassBody } from "estree";
import type { OneLiner } from "./one-liners.ts";
import { isPure, isUndefined, propertyOf, type Member, type Node } from "./syntax.ts";

/** What is known of a whole build. */
export interface Facts {
  /** Whether any object can have this property, or any value can be this word. */
  isGiven(name: string): boolean;
  isRead(name: string): boolean;
  /** Whether data of this name can be read outside the audio thread's code. */
  isShared(name: string): boolean;
  /** Whether the game or a unit gives it. */
  isGivenToCore(name: string): boolean;
  /** Hears of an expression that is left out for want of something which its own code may give. */
  consider?(node: Node): void;
  /** The value of a constant of the top level. */
  constantOf(name: string): Node | undefined;
  oneLinerOf(name: string): OneLiner | undefined;
  /** Whether the language, the browser or a game's own plug-in may use this member of any object. */
  isCalledFromOutside(name: string): boolean;
}

/** Text, and nodes that are still to be simplified. */
export type Replacement = (string | Node)[];

type Known = { value: unknown } | undefined;

/** The function of `engine/linking.ts` whose calls are answered here. */
const FEATURE_TEST = "anyGiven";
const NOTHING = { value: undefined };

/** Whether an optional chain stops short of a node. */
function isCutOff(node: Node, facts: Facts): boolean {
  if (node.type !== "MemberExpression" && node.type !== "CallExpression") return false;
  const base = node.type === "MemberExpression" ? node.object : node.callee;
  const known = node.optional && valueOf(base, facts);
  return (!!known && known.value === undefined) || isCutOff(base, facts);
}

/** Whether it is a link of an optional chain, and may keep what follows it from being evaluated. */
function canStopShort(node: Node): boolean {
  if (node.type !== "MemberExpression" && node.type !== "CallExpression") return false;
  return (
    node.optional || canStopShort(node.type === "MemberExpression" ? node.object : node.callee)
  );
}

function takesRight(operator: string, left: unknown): boolean {
  return operator === "??" ? left === undefined : !!left === (operator === "&&");
}

function isNever(word: Node | null | undefined, facts: Facts): boolean {
  return word?.type === "Literal" && typeof word.value === "string" && !facts.isGiven(word.value);
}

function valueOfOneLiner(member: Node, isGetter: boolean, facts: Facts): Known {
  const name = member.type === "MemberExpression" && !canStopShort(member) && propertyOf(member);
  const found = name ? facts.oneLinerOf(name) : undefined;
  return found?.isGetter === isGetter ? valueOf(found.expression, facts) : undefined;
}

/** An expression's value, if that is always the same undefined or boolean and it has no effects. */
function valueOf(node: Node, facts: Facts): Known {
  if (isUndefined(node)) return NOTHING;
  switch (node.type) {
    case "Literal":
      return typeof node.value === "boolean" ? { value: node.value } : undefined;
    case "Identifier": {
      const constant = facts.constantOf(node.name);
      return constant && valueOf(constant, facts);
    }
    case "MemberExpression": {
      const name = propertyOf(node);
      const known =
        name && (valueOfOneLiner(node, true, facts) ?? (!facts.isGiven(name) && NOTHING));
      if (!known || !isPure(node.object)) return undefined;
      facts.consider?.(node.object);
      return known;
    }
    case "ChainExpression":
      return isCutOff(node.expression, facts) ? NOTHING : valueOf(node.expression, facts);
    case "CallExpression": {
      if (Object(node.callee).name === FEATURE_TEST) {
        return { value: node.arguments.some((word) => facts.isGivenToCore(Object(word).value)) };
      }
      const isIdle = valueOfOneLiner(node.callee, false, facts);
      return isIdle && [node.callee, ...node.arguments].every(isPure) ? NOTHING : undefined;
    }
    case "UnaryExpression": {
      const known = node.operator === "!" && valueOf(node.argument, facts);
      return known ? { value: !known.value } : undefined;
    }
    case "LogicalExpression": {
      const left = valueOf(node.left, facts);
      if (left) return takesRight(node.operator, left.value) ? valueOf(node.right, facts) : left;
      return undefined;
    }
    case "BinaryExpression": {
      if (node.operator !== "===" && node.operator !== "!==") return undefined;
      const [left, right] = [valueOf(node.left, facts), valueOf(node.right, facts)];
      const differs = isNever(node.right, facts) && isPure(node.left);
      if (differs) facts.consider?.(node.left);
      else if (!(left && right)) return undefined;
      return { value: (!differs && left!.value === right!.value) === (node.operator === "===") };
    }
    default:
      return undefined;
  }
}

/** Whether a test always passes or always fails, if it has no effects. */
function outcomeOf(test: Node, facts: Facts): boolean | undefined {
  if (test.type === "LogicalExpression" && test.operator !== "??" && isPure(test.left)) {
    const decisive = test.operator === "||";
    if ([test.left, test.right].some((side) => outcomeOf(side, facts) === decisive))
      return decisive;
  }
  const known = valueOf(test, facts);
  return known && !!known.value;
}

function isEmptyList(list: Node, facts: Facts): boolean {
  if (list.type === "ArrayExpression") return !list.elements.length;
  if (list.type !== "LogicalExpression" || list.operator !== "??") return false;
  const fallback = facts.constantOf(Object(list.right).name) ?? list.right;
  return !!valueOf(list.left, facts) && isEmptyList(fallback, facts);
}

function isUnread(node: Node, facts: Facts): boolean {
  const name = propertyOf(node);
  return (
    !!name && !facts.isRead(name) && (node.type === "MethodDefinition" || !facts.isShared(name))
  );
}

/** The fields to which a constructor gives a value in any case. */
function fieldsSetIn({ body }: ClassBody): (string | undefined)[] {
  const constructor = body.find((member) => Object(member).kind === "constructor");
  return (Object(constructor).value?.body.body ?? []).map(
    ({ expression }: { expression?: Node }) =>
      expression?.type === "AssignmentExpression" &&
      Object(expression.left).object?.type === "ThisExpression" &&
      propertyOf(expression.left),
  );
}

function membersInUse(body: ClassBody, facts: Facts): Node[] {
  const setAnyway = fieldsSetIn(body);
  return (body.body as Member[]).filter((member) => {
    const name = propertyOf(member);
    if (member.type === "MethodDefinition")
      return name === "constructor" || !isUnread(member, facts);
    const isBare = name && isUndefined(member.value);
    if (isBare && (!facts.isRead(name) || !facts.isGiven(name))) return false;
    if (!member.value && setAnyway.includes(name)) return false;
    return !isUnread(member, facts) || !isPure(member.value ?? member);
  });
}

/** What can take the place of a node that is not assigned to, if anything simpler can. */
export function simplify(node: Node, facts: Facts): Replacement | undefined {
  const known = node.type !== "Literal" && !canStopShort(node) && valueOf(node, facts);
  if (known) return [`(${known.value ?? "void 0"})`];
  switch (node.type) {
    case "IfStatement":
    case "ConditionalExpression": {
      const outcome = outcomeOf(node.test, facts);
      if (outcome === undefined) return undefined;
      const [open, close] = node.type === "IfStatement" ? "{}" : "()";
      return [open, (outcome ? node.consequent : node.alternate) ?? "", close];
    }
    case "LogicalExpression":
      return valueOf(node.left, facts) && ["(", node.right, ")"];
    case "ForOfStatement":
      return isEmptyList(node.right, facts) ? [";"] : undefined;
    case "ForStatement":
      return node.test && outcomeOf(node.test, facts) === false && isPure(node.init ?? node.test)
        ? [";"]
        : undefined;
    case "SwitchStatement": {
      if (!node.cases.every(({ consequent }) => consequent.at(-1)?.type === "ReturnStatement"))
        break;
      const cases = node.cases.filter(({ test }) => !isNever(test, facts));
      return ["switch(", node.discriminant, "){", ...cases, "}"];
    }
    case "AssignmentExpression":
      return node.operator === "=" && isUnread(node.left, facts) && isPure(node.left)
        ? ["(", node.right, ")"]
        : undefined;
    case "PropertyDefinition":
      return node.value && isUndefined(node.value) && propertyOf(node)
        ? [`${propertyOf(node)};`]
        : undefined;
    case "ClassBody":
      return ["{", ...membersInUse(node, facts), "}"];
  }
  return undefined;
}
