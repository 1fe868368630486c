;; The engine's inner loops, four frames at a time. Addresses are in bytes, and so is each `$size`,
;; which is a positive multiple of 16. Fractions come and go as 64-bit floats at the start of memory:
;;
;;    0  left gain       8  its step      16  right gain   24  its step
;;   32  last input     40  the one before   48  last output  56  the one before
;;   64  feed           72  middle        80  feedback 1   88  feedback 2
;;   96  fraction      104  step
(module
  (memory (export "memory") 4 4)

  (func (export "resample") (param $samples i32) (param $output i32) (param $size i32)
    (local $position i64) (local $step i64) (local $fractions v128) (local $stride v128)
    (local $a v128) (local $b v128) (local $c v128) (local $d v128)
    (local $low v128) (local $high v128) (local $t v128) (local $cubic v128)

    ;; Positions have 32 bits of fraction, and count samples from the start of memory.
    (local.set $step
      (i64.trunc_sat_f64_s (f64.mul (f64.load (i32.const 104)) (f64.const 0x1p32))))
    (local.set $position
      (i64.add
        (i64.shl (i64.extend_i32_u (local.get $samples)) (i64.const 30))
        (i64.trunc_sat_f64_s (f64.mul (f64.load (i32.const 96)) (f64.const 0x1p32)))))
    (local.set $stride (i32x4.splat (i32.wrap_i64 (local.get $step))))
    (local.set $fractions
      (i32x4.add
        (i32x4.splat (i32.wrap_i64 (local.get $position)))
        (i32x4.mul (local.get $stride) (v128.const i32x4 0 1 2 3))))
    (local.set $stride (i32x4.shl (local.get $stride) (i32.const 2)))
    (local.set $size (i32.add (local.get $size) (local.get $output)))

    (loop $next
      ;; The four samples round each of four positions.
      (local.set $a (v128.load (i32.shl (i32.wrap_i64 (i64.shr_u (local.get $position) (i64.const 32))) (i32.const 2))))
      (local.set $position (i64.add (local.get $position) (local.get $step)))
      (local.set $b (v128.load (i32.shl (i32.wrap_i64 (i64.shr_u (local.get $position) (i64.const 32))) (i32.const 2))))
      (local.set $position (i64.add (local.get $position) (local.get $step)))
      (local.set $c (v128.load (i32.shl (i32.wrap_i64 (i64.shr_u (local.get $position) (i64.const 32))) (i32.const 2))))
      (local.set $position (i64.add (local.get $position) (local.get $step)))
      (local.set $d (v128.load (i32.shl (i32.wrap_i64 (i64.shr_u (local.get $position) (i64.const 32))) (i32.const 2))))
      (local.set $position (i64.add (local.get $position) (local.get $step)))

      ;; Transposed, $a to $d hold the first to the fourth sample of every position.
      (local.set $low (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $a) (local.get $b)))
      (local.set $high (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $a) (local.get $b)))
      (local.set $b (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $c) (local.get $d)))
      (local.set $d (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $c) (local.get $d)))
      (local.set $a (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $low) (local.get $b)))
      (local.set $b (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $low) (local.get $b)))
      (local.set $c (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $high) (local.get $d)))
      (local.set $d (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $high) (local.get $d)))

      (local.set $t
        (f32x4.mul
          (f32x4.convert_i32x4_s (i32x4.shr_u (local.get $fractions) (i32.const 1)))
          (v128.load32_splat (i32.const 112))))
      (local.set $fractions (i32x4.add (local.get $fractions) (local.get $stride)))

      ;; Catmull-Rom, with each term doubled.
      (local.set $low (f32x4.sub (local.get $b) (local.get $c)))
      (local.set $cubic
        (f32x4.add
          (f32x4.add (f32x4.sub (local.get $d) (local.get $a)) (local.get $low))
          (f32x4.add (local.get $low) (local.get $low))))
      (local.set $high
        (f32x4.sub
          (f32x4.sub (f32x4.sub (local.get $a) (local.get $b)) (local.get $low))
          (local.get $cubic)))
      (v128.store (local.get $output)
        (f32x4.add (local.get $b)
          (f32x4.mul (f32x4.mul (local.get $t) (v128.load32_splat (i32.const 116)))
            (f32x4.add (f32x4.sub (local.get $c) (local.get $a))
              (f32x4.mul (local.get $t)
                (f32x4.add (local.get $high) (f32x4.mul (local.get $t) (local.get $cubic))))))))
      (br_if $next
        (i32.lt_u (local.tee $output (i32.add (local.get $output) (i32.const 16))) (local.get $size)))))

  ;; 2^-31 and a half. V8 would build a vector constant afresh on each pass through a loop.
  (data (i32.const 112) "\00\00\00\30\00\00\00\3f")

  ;; Filters $input into $output, in 64 bits since a low cutoff magnifies rounding.
  ;; Each output follows from those two and four frames before it,
  ;; and not from the last, so that a pair can be worked out at once. With feedbacks p and q:
  ;;   u = feed (x + middle x1 + x2)
  ;;   y = u - p u1 + q u2 + (p² - 2q) y2 - q² y4
  (func (export "filter") (param $input i32) (param $output i32) (param $size i32)
    (local $feed v128) (local $middle v128) (local $p v128) (local $q v128)
    (local $near v128) (local $far v128)
    (local $xEarly v128) (local $uEarly v128) (local $yEarly v128)
    (local $xLate v128) (local $uLate v128) (local $yLate v128)

    (local.set $feed (v128.load64_splat (i32.const 64)))
    (local.set $middle (v128.load64_splat (i32.const 72)))
    (local.set $p (v128.load64_splat (i32.const 80)))
    (local.set $q (v128.load64_splat (i32.const 88)))
    (local.set $near
      (f64x2.sub (f64x2.mul (local.get $p) (local.get $p)) (f64x2.add (local.get $q) (local.get $q))))
    (local.set $far (f64x2.mul (local.get $q) (local.get $q)))
    (local.set $xLate (f64x2.replace_lane 1 (v128.load64_splat (i32.const 40)) (f64.load (i32.const 32))))
    ;; It starts as if from silence, with the two values of u that give the last two outputs.
    (local.set $yLate (f64x2.replace_lane 1 (v128.load64_splat (i32.const 56)) (f64.load (i32.const 48))))
    (local.set $uLate
      (f64x2.replace_lane 1 (local.get $yLate)
        (f64.add (f64.load (i32.const 48)) (f64.mul (f64.load (i32.const 80)) (f64.load (i32.const 56))))))
    (local.set $size (i32.add (local.get $size) (local.get $output)))

    (loop $next
      ;; Two pairs of frames, the early and the late. Each shuffle gives a pair one frame back.
      (local.set $xEarly (f64x2.promote_low_f32x4 (v128.load64_zero (local.get $input))))
      (local.set $uEarly
        (f64x2.mul (local.get $feed)
          (f64x2.add (f64x2.add (local.get $xEarly) (local.get $xLate))
            (f64x2.mul (local.get $middle)
              (i8x16.shuffle 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 (local.get $xLate) (local.get $xEarly))))))
      (local.set $yEarly
        (f64x2.add
          (f64x2.sub
            (f64x2.sub
              (f64x2.add (local.get $uEarly) (f64x2.mul (local.get $q) (local.get $uLate)))
              (f64x2.mul (local.get $p)
                (i8x16.shuffle 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 (local.get $uLate) (local.get $uEarly))))
            (f64x2.mul (local.get $far) (local.get $yEarly)))
          (f64x2.mul (local.get $near) (local.get $yLate))))

      (local.set $xLate (f64x2.promote_low_f32x4 (v128.load64_zero offset=8 (local.get $input))))
      (local.set $uLate
        (f64x2.mul (local.get $feed)
          (f64x2.add (f64x2.add (local.get $xLate) (local.get $xEarly))
            (f64x2.mul (local.get $middle)
              (i8x16.shuffle 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 (local.get $xEarly) (local.get $xLate))))))
      (local.set $yLate
        (f64x2.add
          (f64x2.sub
            (f64x2.sub
              (f64x2.add (local.get $uLate) (f64x2.mul (local.get $q) (local.get $uEarly)))
              (f64x2.mul (local.get $p)
                (i8x16.shuffle 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 (local.get $uEarly) (local.get $uLate))))
            (f64x2.mul (local.get $far) (local.get $yLate)))
          (f64x2.mul (local.get $near) (local.get $yEarly))))

      (v128.store (local.get $output)
        (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23
          (f32x4.demote_f64x2_zero (local.get $yEarly))
          (f32x4.demote_f64x2_zero (local.get $yLate))))
      (local.set $input (i32.add (local.get $input) (i32.const 16)))
      (br_if $next
        (i32.lt_u (local.tee $output (i32.add (local.get $output) (i32.const 16))) (local.get $size))))

    (f64.store (i32.const 32) (f64x2.extract_lane 1 (local.get $xLate)))
    (f64.store (i32.const 40) (f64x2.extract_lane 0 (local.get $xLate)))
    (f64.store (i32.const 48) (f64x2.extract_lane 1 (local.get $yLate)))
    (f64.store (i32.const 56) (f64x2.extract_lane 0 (local.get $yLate))))

  ;; Adds $input to $output, and to the right side 512 bytes after it.
  (func (export "add") (param $input i32) (param $output i32) (param $size i32)
    (local $left v128) (local $leftStep v128) (local $right v128) (local $rightStep v128)
    (local $frames v128) (local $four v128) (local $x v128)

    (local.set $left (f32x4.splat (f32.demote_f64 (f64.load (i32.const 0)))))
    (local.set $leftStep (f32x4.splat (f32.demote_f64 (f64.load (i32.const 8)))))
    (local.set $right (f32x4.splat (f32.demote_f64 (f64.load (i32.const 16)))))
    (local.set $rightStep (f32x4.splat (f32.demote_f64 (f64.load (i32.const 24)))))
    (local.set $frames (v128.const f32x4 1 2 3 4))
    (local.set $four (f32x4.splat (f32x4.extract_lane 3 (local.get $frames))))
    (local.set $size (i32.add (local.get $size) (local.get $output)))

    (loop $next
      (local.set $x (v128.load (local.get $input)))
      (v128.store (local.get $output)
        (f32x4.add (v128.load (local.get $output))
          (f32x4.mul (local.get $x)
            (f32x4.add (local.get $left) (f32x4.mul (local.get $leftStep) (local.get $frames))))))
      (v128.store offset=512 (local.get $output)
        (f32x4.add (v128.load offset=512 (local.get $output))
          (f32x4.mul (local.get $x)
            (f32x4.add (local.get $right) (f32x4.mul (local.get $rightStep) (local.get $frames))))))
      (local.set $frames (f32x4.add (local.get $frames) (local.get $four)))
      (local.set $input (i32.add (local.get $input) (i32.const 16)))
      (br_if $next
        (i32.lt_u (local.tee $output (i32.add (local.get $output) (i32.const 16))) (local.get $size))))))
