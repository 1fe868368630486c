// The loops of `convolution.ts`, four numbers at a time.
import {
  assemble,
  f32,
  f32x4,
  i32,
  repeat,
  type F32x4,
  type I32,
} from "../../../../build/simd/index.ts";
import { CUTOFF, SINC_REACH } from "../sinc.ts";
import { eachFrame, inBytes, polynomial } from "./frames.simd.ts";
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

/** The sine of an angle within a quarter turn of 0. */
function sine(halfTurns: F32x4): F32x4 {
  const x = halfTurns.mul(Math.PI);
  return polynomial(x.mul(x), [-1 / 39_916_800, 1 / 362_880, -1 / 5040, 1 / 120, -1 / 6, 1]).mul(x);
}

/** A Blackman-windowed sinc, at distances above 0. */
function kernel(distance: F32x4): F32x4 {
  const halfTurns = distance.mul(2 * CUTOFF);
  const whole = halfTurns.add(0.5).floor();
  const sign = whole.mul(0.5).floor().mul(2).sub(whole).mul(2).add(1);
  const wave = sine(halfTurns.sub(whole)).mul(sign);
  const taper = sine(f32x4.of(0.5).sub(distance.min(SINC_REACH).mul(1 / SINC_REACH)));
  const window = polynomial(taper, [0.16, 0.5, 0.34]);
  return wave.mul(window).div(distance.mul(Math.PI)).and(distance.lt(SINC_REACH));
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

  resample(windowPlace, numbersPlace, toPlace, count) {
    const [window, numbers, to] = inBytes(windowPlace, numbersPlace, toPlace);
    const step = f32.load(numbers, 4);
    const widening = step.max(1);
    const reach = widening.mul(SINC_REACH);
    const narrowing = f32x4.splat(f32.of(1).div(widening));
    repeat(0, count, 1, (tap) => {
      const center = f32.from(tap).mul(step).add(f32.load(numbers));
      const sums = f32x4.variable(0);
      repeat(i32.from(center.sub(reach)), i32.from(center.add(reach)).add(1), 4, (near) => {
        const offsets = f32x4.splat(f32.from(near).sub(center)).add(f32x4.of(0, 1, 2, 3));
        const weights = kernel(offsets.abs().mul(narrowing).max(1e-6));
        sums.increase(f32x4.load(window.add(near.shiftLeft(2))).mul(weights));
      });
      const pairs = sums.add(sums.shuffle([2, 3, 0, 1]));
      const sum = pairs.lane(0).add(pairs.lane(1));
      sum
        .mul(step)
        .div(widening)
        .store(to.add(tap.shiftLeft(2)));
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
