// The loops of `convolution.ts`, four numbers at a time.
import { assemble, f32x4, repeat, type F32x4, type I32 } from "../../../../build/simd/index.ts";
import { eachFrame, inBytes } from "./frames.simd.ts";
import { addTaps, copy } from "./taps.simd.ts";

/** Real parts and imaginary parts. */
type Complex = readonly F32x4[];

const load = (real: I32, size: I32): Complex => [f32x4.load(real), f32x4.load(real.add(size))];

function store([real, imaginary]: Complex, address: I32, size: I32): void {
  real.store(address);
  imaginary.store(address.add(size));
}

const plus = (a: Complex, b: Complex): Complex => a.map((part, index) => part.add(b[index]));
const minus = (a: Complex, b: Complex): Complex => a.map((part, index) => part.sub(b[index]));

function times([a, b]: Complex, [c, d]: Complex): Complex {
  return [a.mul(c).sub(b.mul(d)), a.mul(d).add(b.mul(c))];
}

function timesConjugate([a, b]: Complex, [c, d]: Complex): Complex {
  return [a.mul(c).add(b.mul(d)), b.mul(c).sub(a.mul(d))];
}

function shuffled(a: Complex, b: Complex, lanes: number[]): Complex {
  return a.map((part, index) => part.shuffle(lanes, b[index]));
}

export default assemble({
  copy,
  addTaps,

  add(fromPlace, toPlace, frames) {
    const [from, to, size] = inBytes(fromPlace, toPlace, frames);
    eachFrame(size, (stride) => stride.store(to, stride.load(to).add(stride.load(from))));
  },

  forwardPass(realPlace, imaginaryPlace, toPlace, count, turnsPlace, turnCount) {
    const [real, imaginary, to] = inBytes(realPlace, imaginaryPlace, toPlace);
    const [size, turns, period] = inBytes(count, turnsPlace, turnCount);
    const [half, gap, mask] = [size.shiftRight(1), imaginary.sub(real), period.sub(1)];
    repeat(0, half, 16, (at) => {
      const from = real.add(at);
      const low = load(from, gap);
      const turned = times(load(from.add(half), gap), load(turns.add(at.and(mask)), period));
      const [sum, difference] = [plus(low, turned), minus(low, turned)];
      const pair = to.add(at.shiftLeft(1));
      store(shuffled(sum, difference, [0, 4, 1, 5]), pair, size);
      store(shuffled(sum, difference, [2, 6, 3, 7]), pair.add(16), size);
    });
  },

  inversePass(fromPlace, toPlace, count, turnsPlace, turnCount) {
    const [from, to, size] = inBytes(fromPlace, toPlace, count);
    const [turns, period] = inBytes(turnsPlace, turnCount);
    const [half, mask] = [size.shiftRight(1), period.sub(1)];
    repeat(0, half, 16, (at) => {
      const pair = from.add(at.shiftLeft(1));
      const [first, second] = [load(pair, size), load(pair.add(16), size)];
      const even = shuffled(first, second, [0, 2, 4, 6]);
      const odd = shuffled(first, second, [1, 3, 5, 7]);
      const turn = load(turns.add(at.and(mask)), period);
      const low = to.add(at);
      store(plus(even, odd), low, size);
      store(timesConjugate(minus(even, odd), turn), low.add(half), size);
    });
  },

  multiplyAdd(firstPlace, secondPlace, sumPlace, count) {
    const [first, second, sum, size] = inBytes(firstPlace, secondPlace, sumPlace, count);
    repeat(0, size, 16, (at) => {
      const product = times(load(first.add(at), size), load(second.add(at), size));
      const to = sum.add(at);
      store(plus(load(to, size), product), to, size);
    });
  },
});
