import { assemble } from "../../../../build/simd/index.ts";
import { damp, feed } from "./network.simd.ts";

export default assemble({ damp, feed });
