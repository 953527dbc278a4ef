import binaryen from "binaryen";
import { leastMs } from "./timing.mjs";

/** Enough independent chains to keep every unit busy, and few enough to stay in registers. */
const CHAINS = 12;
const STEPS = 200_000;

/** The most multiply-adds a millisecond that SIMD128 gives here, with nothing to load or store. */
export async function peakRate() {
  const each = (write) => Array.from({ length: CHAINS }, (_, at) => write(`$s${at}`, at)).join(" ");
  const module = binaryen.parseText(`(module (memory 1)
    (func (export "spin") (param $steps i32) (local $by v128) ${each((sum) => `(local ${sum} v128)`)}
      (local.set $by (v128.load (i32.const 512)))
      ${each((sum, at) => `(local.set ${sum} (v128.load (i32.const ${16 * at})))`)}
      (loop $again
        ${each((sum) => `(local.set ${sum} (f32x4.add (f32x4.mul (local.get ${sum}) (local.get $by)) (local.get $by)))`)}
        (br_if $again (local.tee $steps (i32.sub (local.get $steps) (i32.const 1)))))
      ${each((sum, at) => `(v128.store (i32.const ${16 * at}) (local.get ${sum}))`)}))`);
  const { instance } = await WebAssembly.instantiate(module.emitBinary());
  return (4 * CHAINS * STEPS) / (await leastMs(() => instance.exports.spin(STEPS)));
}
