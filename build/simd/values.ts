import { Body, isVector, storageOf } from "./statements.ts";
import type { Local, Scalar, Type, Vector } from "./statements.ts";

/** A number stands for a constant, in every lane. */
export type Operand<T extends Type> = Value<T> | number;
export type Address = Operand<"i32">;
type Lane<T> = T extends "f32x4" ? "f32" : T extends "f64x2" ? "f64" : "i32";
type Bits<T> = Operand<T extends "i64" ? "i64" : "i32">;
/** A vector's comparison is a mask, and a scalar's is 0 or 1. */
type Test<T extends Type> = Value<T extends Vector ? T : "i32">;

const lanesOf = (type: Type): number => Number(type.split("x")[1] ?? 1);
const laneType = <T extends Type>(type: T): Lane<T> => type.slice(0, 3) as Lane<T>;

export function localOf<T extends Type>(type: T, operand: Operand<T>): Local {
  if (typeof operand !== "number") return operand.local;
  return Body.current.constant(type, Array(lanesOf(type)).fill(operand));
}

/** Any instruction that gives a value, by its name in WebAssembly text. */
export function instruction<T extends Type>(
  type: T,
  name: string,
  ...operands: { local: Local }[]
): Value<T> {
  const result = Body.current.local(type);
  const locals = operands.map(({ local }) => local);
  Body.current.emit(name, locals, result);
  return new Value(result);
}

const valueOf = <T extends Type>(type: T, operand: Operand<T>): Value<T> =>
  new Value(localOf(type, operand));

/** A value in a loop. Each method adds an instruction, at that point. Integers are signed. */
export class Value<T extends Type> {
  readonly local: Local;
  readonly type: T;

  constructor(local: Local) {
    this.local = local;
    this.type = local.type as T;
  }

  add = (other: Operand<T>): Value<T> => this.#binary("add", other);
  sub = (other: Operand<T>): Value<T> => this.#binary("sub", other);
  mul = (other: Operand<T>): Value<T> => this.#binary("mul", other);
  div = (other: Operand<T>): Value<T> => this.#binary(this.#signed("div"), other);
  /** For vectors of floats, these two take the quick forms, which may pass over a NaN. */
  min = (other: Operand<T>): Value<T> => this.#binary(this.#extreme("min"), other);
  max = (other: Operand<T>): Value<T> => this.#binary(this.#extreme("max"), other);
  neg = (): Value<T> => this.#unary("neg");
  abs = (): Value<T> => this.#unary("abs");
  sqrt = (): Value<T> => this.#unary("sqrt");
  floor = (): Value<T> => this.#unary("floor");

  and = (other: Operand<T>): Value<T> => this.#binary("and", other, storageOf(this.type));
  or = (other: Operand<T>): Value<T> => this.#binary("or", other, storageOf(this.type));
  xor = (other: Operand<T>): Value<T> => this.#binary("xor", other, storageOf(this.type));
  shiftLeft = (bits: Bits<T>): Value<T> => this.#shift("shl", bits);
  /** Zeros come in from the left. */
  shiftRight = (bits: Bits<T>): Value<T> => this.#shift("shr_u", bits);

  eq = (other: Operand<T>): Test<T> => this.#compare("eq", other);
  ne = (other: Operand<T>): Test<T> => this.#compare("ne", other);
  lt = (other: Operand<T>): Test<T> => this.#compare(this.#signed("lt"), other);
  le = (other: Operand<T>): Test<T> => this.#compare(this.#signed("le"), other);
  gt = (other: Operand<T>): Test<T> => this.#compare(this.#signed("gt"), other);
  ge = (other: Operand<T>): Test<T> => this.#compare(this.#signed("ge"), other);

  /** This where the test holds, and the other where it does not. */
  where(test: Test<T>, other: Operand<T>): Value<T> {
    const name = isVector(this.type) ? "v128.bitselect" : "select";
    return instruction(this.type, name, this, valueOf(this.type, other), test);
  }

  lane(index: number): Value<Lane<T>> {
    return instruction(laneType(this.type), `${this.type}.extract_lane ${index}`, this);
  }

  withLane(index: number, value: Operand<Lane<T>>): Value<T> {
    const lane = valueOf(laneType(this.type), value);
    return instruction(this.type, `${this.type}.replace_lane ${index}`, this, lane);
  }

  /** Picks lanes by number. The other vector's come after this one's. */
  shuffle(lanes: readonly number[], other: Value<T> = this): Value<T> {
    const size = 16 / lanesOf(this.type);
    const bytes = lanes.flatMap((lane) =>
      Array.from({ length: size }, (_, at) => lane * size + at),
    );
    return instruction(this.type, `i8x16.shuffle ${bytes.join(" ")}`, this, other);
  }

  /** The same bits, as another kind of vector. */
  as<Other extends Vector>(type: Other): Value<Other> {
    return Object.assign(new Value<Other>(this.local), { type });
  }

  /** `offset` is in bytes, as addresses are, and not negative. */
  store(address: Address, offset = 0): void {
    const operands = [localOf("i32", address), this.local];
    Body.current.emit(`${storageOf(this.type)}.store offset=${offset}`, operands);
  }

  #signed(name: string): string {
    return this.type[0] === "i" ? `${name}_s` : name;
  }

  #extreme(name: string): string {
    return this.type[0] === "f" && isVector(this.type) ? `p${name}` : this.#signed(name);
  }

  #unary(name: string): Value<T> {
    return instruction(this.type, `${this.type}.${name}`, this);
  }

  #binary(name: string, other: Operand<T>, prefix: string = this.type): Value<T> {
    return instruction(this.type, `${prefix}.${name}`, this, valueOf(this.type, other));
  }

  #shift(name: string, bits: Bits<T>): Value<T> {
    const count = valueOf<Type>(this.type === "i64" ? "i64" : "i32", bits as never);
    return instruction(this.type, `${this.type}.${name}`, this, count);
  }

  #compare(name: string, other: Operand<T>): Test<T> {
    const type = (isVector(this.type) ? this.type : "i32") as Test<T>["type"];
    return instruction(type, `${this.type}.${name}`, this, valueOf(this.type, other));
  }
}

/** A value that a loop carries from pass to pass. Each use reads what it holds by then. */
export class Variable<T extends Type> extends Value<T> {
  set(value: Operand<T>): void {
    Body.current.emit(`local.set ${this.local.name}`, [localOf(this.type, value)]);
  }

  increase(step: Operand<T>): void {
    this.set(this.add(step));
  }
}

/** Makes values of one type. */
export class Kind<T extends Type> {
  readonly type: T;

  constructor(type: T) {
    this.type = type;
  }

  /** A constant: one number, or one for each lane. */
  of(...lanes: number[]): Value<T> {
    if (lanes.length === 1) return valueOf(this.type, lanes[0]);
    return new Value(Body.current.constant(this.type, lanes));
  }

  variable(first: Operand<T>): Variable<T> {
    const variable = new Variable<T>(Body.current.local(this.type));
    variable.set(first);
    return variable;
  }

  /** `offset` is in bytes, as addresses are, and not negative. */
  load(address: Address, offset = 0): Value<T> {
    const name = `${storageOf(this.type)}.load offset=${offset}`;
    return instruction(this.type, name, valueOf("i32", address));
  }

  /** Converts. Floats are cut towards zero, and between four lanes and two the first two count. */
  from<From extends (T extends Vector ? Vector : Scalar)>(value: Value<From>): Value<T> {
    return instruction(this.type, `${this.type}.${conversion(value.type, this.type)}`, value);
  }
}

export class VectorKind<T extends Vector> extends Kind<T> {
  splat(value: Value<Lane<T>>): Value<T> {
    return instruction(this.type, `${this.type}.splat`, value);
  }

  /** One number from memory, in every lane. */
  loadSplat(address: Address, offset = 0): Value<T> {
    const name = `v128.load${128 / lanesOf(this.type)}_splat offset=${offset}`;
    return instruction(this.type, name, valueOf("i32", address));
  }
}

function conversion(from: Type, to: Type): string {
  const lanes = lanesOf(to) - lanesOf(from);
  const source = lanes < 0 ? `low_${from}` : from;
  const zero = lanes > 0 ? "_zero" : "";
  const widens = to.includes("64");
  if (from[0] !== to[0]) return `${to[0] === "f" ? "convert" : "trunc_sat"}_${source}_s${zero}`;
  if (to[0] === "f") return `${widens ? "promote" : "demote"}_${source}${zero}`;
  return widens ? "extend_i32_s" : "wrap_i64";
}
