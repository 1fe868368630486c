export type Scalar = "i32" | "i64" | "f32" | "f64";
export type Vector = "i32x4" | "f32x4" | "f64x2";
export type Type = Scalar | Vector;

export interface Local {
  readonly type: Type;
  /** The instruction that gives its value. */
  readonly text: string;
  readonly name?: string;
  uses: number;
}

interface Statement {
  /** With no operands it is written bare, so it can also open or close a block. */
  readonly instruction: string;
  readonly operands: readonly Local[];
  readonly result?: Local;
}

export const isVector = (type: Type): type is Vector => type.includes("x");
export const storageOf = (type: Type): string => (isVector(type) ? "v128" : type);

/** The instructions of one function, in the order in which its description ran. */
export class Body {
  static current: Body;
  /** Each vector constant of the module, with its name. */
  readonly #globals: Map<string, string>;
  readonly #constants = new Map<string, Local>();
  readonly #statements: Statement[] = [];
  readonly #locals: Local[] = [];
  #shared?: { locals: Local[]; taken: number };

  constructor(globals: Map<string, string>) {
    this.#globals = globals;
  }

  /** Returns a function that runs a description again in the same locals, so that its copies compress. */
  sharingLocals<Values extends unknown[]>(
    describe: (...values: Values) => void,
  ): (...values: Values) => void {
    const locals: Local[] = [];
    return (...values) => {
      this.#shared = { locals, taken: 0 };
      describe(...values);
      this.#shared = undefined;
    };
  }

  local(type: Type): Local {
    const shared = this.#shared;
    if (!shared) return this.#newLocal(type);
    const earlier = shared.locals[shared.taken++];
    if (earlier) return { ...earlier, uses: 0 };
    shared.locals.push(this.#newLocal(type));
    return shared.locals.at(-1)!;
  }

  #newLocal(type: Type): Local {
    const name = `$v${this.#locals.length}`;
    const local = { type, name, text: `(local.get ${name})`, uses: 0 };
    this.#locals.push(local);
    return local;
  }

  /** V8 would build a vector afresh on each pass through a loop, so it is read from a global. */
  constant(type: Type, lanes: readonly number[]): Local {
    if (!isVector(type)) return { type, text: `(${type}.const ${lanes[0]})`, uses: 0 };
    const value = `(v128.const ${type} ${lanes.join(" ")})`;
    if (!this.#globals.has(value)) this.#globals.set(value, `$g${this.#globals.size}`);
    if (!this.#constants.has(value)) this.#constants.set(value, this.#newLocal(type));
    return this.#constants.get(value)!;
  }

  emit(instruction: string, operands: readonly Local[] = [], result?: Local): void {
    for (const operand of operands) operand.uses++;
    this.#statements.push({ instruction, operands, result });
  }

  /** As WebAssembly text. The first `parameters` locals are declared by the function. */
  text(parameters: number): string {
    const left = [...this.#statements];
    const folded = new Set<Local>();
    // A value that is used once, straight after it is made, needs no local.
    const expression = ({ instruction, operands }: Statement): string => {
      const texts = operands.toReversed().map((operand) => {
        if (operand.uses > 1 || left.at(-1)?.result !== operand) return operand.text;
        folded.add(operand);
        return expression(left.pop()!);
      });
      return operands.length ? `(${instruction} ${texts.reverse().join(" ")})` : instruction;
    };
    const lines: string[] = [];
    for (let statement; (statement = left.pop());) {
      const text = expression(statement);
      lines.push(statement.result ? `(local.set ${statement.result.name} ${text})` : text);
    }
    const declared = (local: Local, index: number): string =>
      folded.has(local)
        ? ""
        : `(${index < parameters ? "param" : "local"} ${local.name} ${storageOf(local.type)})`;
    const constants = [...this.#constants].map(
      ([value, { name }]) => `(local.set ${name} (global.get ${this.#globals.get(value)}))`,
    );
    return [...this.#locals.map(declared), ...constants, ...lines.reverse()].join("\n");
  }
}
