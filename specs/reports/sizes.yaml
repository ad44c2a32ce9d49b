description: The expressions and conditions that unknown sizes give.
source: Each is worked out from the operators' formulas, and written as docs/concepts/unknown-dimensions.md has it.
defs:
  - &a {dtype: fp32, shape: [1, 1, A]}
  - &b {dtype: fp32, shape: [1, 1, B]}
  - &c {dtype: fp32, shape: [1, 1, C]}
  - &d {dtype: fp32, shape: [1, 1, D]}
  - &e {dtype: fp32, shape: [1, 1, E]}
  - &f {dtype: fp32, shape: [1, 1, F]}
  - &g {dtype: fp32, shape: [1, 1, G]}
  - &h {dtype: fp32, shape: [1, 1, H]}
  - &i {dtype: fp32, shape: [1, 1, I]}
  - &j {dtype: fp32, shape: [1, 1, J]}
  - &k {dtype: fp32, shape: [1, 1, K]}
  - &l {dtype: fp32, shape: [1, 1, L]}
  - &m {dtype: fp32, shape: [1, 1, M]}
  - &n {dtype: fp32, shape: [1, 1, N]}
  - &o {dtype: fp32, shape: [1, 1, O]}
  - &p {dtype: fp32, shape: [1, 1, P]}
  - &q {dtype: fp32, shape: [1, 1, Q]}
  - &join {op: nn.concat, attrs: {axis: 2}}
  - &halve {op: nn.pool, attrs: {kind: MAX, kernel: [2], stride: [2]}}
  - &flat {op: nn.flatten, attrs: {axis: 0}}
  - &image {dtype: fp32, shape: [1, H, 1, 1]}
  - &window {kernel: [2, 1], stride: [2, 1], pad: [0, 0, 0, 0]}
  - &tosa_halve {op: tosa.max_pool2d, attrs: *window}
  - &resize {op: tosa.resize, attrs: {mode: NEAREST_NEIGHBOR}}
  - &resized {input: {dtype: fp32, shape: [1, 8, 1, 1]}, scale: {dtype: shape, data: [1, 1, 1, 1]},
              offset: &none {dtype: shape, data: [0, 0]}, border: *none}
  - &open {dtype: shape, shape: [2]}
  - &long a_name_of_48_letters_that_makes_a_product_longer
  - &power {dtype: fp32, shape: [*long, *long, *long, *long, *long, *long, *long, *long]}
  - &conditional {expect: conditional}
cases:
  # Names
  - {name: only-odd-names-are-quoted, <<: *flat,
     inputs: {input: {dtype: fp32, shape: [a, z, batch_size, x1, "2d", batch size, "it's"]}},
     says: "output is [1, a*z*batch_size*x1*'2d'*'batch size'*'it''s']"}

  # Sums and products
  - {name: terms-are-gathered, <<: *join, inputs: {input1: [*a, {dtype: fp32, shape: [1, 1, 3]}, *b, *a]},
     says: "output is [1, 1, 2*A + B + 3]"}
  - {name: a-positive-term-leads, <<: [*resize, *conditional], inputs: {<<: *resized, offset: *open},
     says: ["output is [1, 8 - offset[0], 1 - offset[1], 1]",
            "conditional: offset[0] >= -1 [resize.offset]",
            "conditional: offset[0] <= 15 [resize.offset]",
            "conditional: offset[0] <= 7 [resize.inexact]"]}
  - {name: no-term-is-positive, <<: [*resize, *conditional],
     inputs: {<<: *resized, input: {dtype: fp32, shape: [1, 1, 1, 1]}, offset: *open, border: {dtype: shape, data: [-1, -1]}},
     says: "output is [1, -offset[0], -offset[1], 1]"}
  - {name: the-lowest-constant, op: nn.pad, expect: error, rules: [pad.size],
     inputs: {input: {dtype: fp32, shape: [N]}, pads: {dtype: int64, data: [-9223372036854775808, 0]}},
     says: "axis 0 would have size N - 9223372036854775808 ["}

  # Quotients
  - {name: a-remainder-is-written-as-the-rule-has-it, <<: [*tosa_halve, *conditional], inputs: {input: *image},
     says: ["conditional: H >= 2 [window.empty]",
            "conditional: (H - 2) % 2 == 0 [window.inexact]",
            "output is [1, H/2, 1, 1]"]}
  - name: a-quotient-of-a-quotient
    <<: *conditional
    inputs: {x: *a}
    outputs: [z]
    graph: {nodes: [{<<: *halve, inputs: [x], outputs: [y]}, {<<: *halve, inputs: [y], outputs: [z]}]}
    says: ["conditional: A >= 2 [", "conditional: A >= 4 [", "z is [1, 1, A/4]"]
  - name: whole-terms-leave-a-quotient
    rules: []
    inputs: {a: *a, b: *b}
    outputs: [z]
    graph: {nodes: [{<<: *join, inputs: [a, a, b], outputs: [y]}, {<<: *halve, inputs: [y], outputs: [z]}]}
    says: "z is [1, 1, A + B/2]"
  - {name: a-common-factor-cancels, op: nn.reshape, <<: *conditional,
     inputs: {input: {dtype: fp32, shape: [N, C, 3]}, shape: {dtype: int64, data: [0, -1, 2]}},
     says: ["output is [N, (3*C)/2, 2]", "conditional: C % 2 == 0 ["]}
  - {name: a-quotient-by-an-unknown, <<: [*resize, *conditional],
     inputs: {<<: *resized, input: {dtype: fp32, shape: [1, 1, 1, 1]}, scale: {dtype: shape, shape: [4]},
              border: {dtype: shape, data: [2, 0]}},
     says: "output is [1, 2/scale[1] + 1, 1, 1]"}
  - {name: half-of-a-size-is-never-more-than-it, op: nn.split, attrs: {axis: 2, num_outputs: 2}, rules: [],
     inputs: {input: *a}, outputs: {output: [{}, {}]},
     says: ["output_0 is [1, 1, (A - 1)/2 + 1]", "output_1 is [1, 1, A - (A - 1)/2 - 1]"]}

  # Maxima
  - name: a-condition-is-listed-once
    <<: *conditional
    inputs: {a: *a, b: *b}
    outputs: [y, z]
    graph: {nodes: [{op: nn.add, inputs: [a, b], outputs: [y]}, {op: nn.add, inputs: [b, a], outputs: [z]}]}
    says: ["conditional: A == B or A == 1 or B == 1 [", "y is [1, 1, max(A, B)]", "z is [1, 1, max(A, B)]"]
  - name: either-size-may-make-a-maximum-large
    <<: *conditional
    inputs: {a: *a, b: *b}
    outputs: [z]
    graph: {nodes: [{op: nn.add, inputs: [a, b], outputs: [y]}, {<<: *halve, inputs: [y], outputs: [z]}]}
    says: "conditional: A >= 2 or B >= 2 [window.empty]"
  - name: both-sizes-must-keep-a-maximum-small
    <<: *conditional
    inputs: {a: *a, three: &three {dtype: fp32, shape: [1, 1, 3]}}
    outputs: [z]
    graph:
      nodes:
        - {op: nn.merger, attrs: {origins: [0, 0, 0, 0, 0, 0]}, inputs: [a, three], outputs: [y]}
        - {op: nn.merger, attrs: {origins: [0, 0, 0], shape: [1, 1, 3]}, inputs: [y], outputs: [z]}
    says: "conditional: A <= 3 [box.bounds]"
  - {name: a-maximum-drops-what-is-outdone, op: nn.merger, inputs: {input1: [*a, *three, *a, *three, *three]},
     attrs: {origins: [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 2]},
     says: "output is [1, 1, max(A + 1, 5)]"}
  - name: twice-a-size-outdoes-one-more
    inputs: {a: *a}
    outputs: [z]
    graph:
      nodes:
        - {<<: *join, inputs: [a, a], outputs: [y]}
        - {op: nn.merger, attrs: {origins: [0, 0, 1, 0, 0, 0]}, inputs: [a, y], outputs: [z]}
    says: "z is [1, 1, 2*A]"
  - name: a-size-broadcasts-to-its-double
    <<: *conditional
    inputs: {a: *a}
    outputs: [z]
    graph: {nodes: [{<<: *join, inputs: [a, a], outputs: [y]}, {op: nn.add, inputs: [a, y], outputs: [z]}]}
    says: ["conditional: A == 1 [broadcast.size]", "z is [1, 1, 2*A]"]
  - name: a-size-that-a-condition-keeps-above-0
    <<: *conditional
    inputs: {a: *a, b: *b}
    outputs: [z]
    graph: {nodes: [{<<: *halve, inputs: [a], outputs: [y]}, {op: nn.add, inputs: [y, b], outputs: [z]}]}
    says: "z is [1, 1, max(B, A/2)]"

  # What earlier conditions imply
  - name: a-choice-loses-what-is-ruled-out
    <<: *conditional
    inputs: {a: *a, b: *b}
    outputs: {y: *three, z: {}}
    graph: {nodes: [{op: nn.abs, inputs: [a], outputs: [y]}, {op: nn.add, inputs: [a, b], outputs: [z]}]}
    says: ["conditional: A == 3 [output.shape]", "conditional: A == B or B == 1 [broadcast.size]"]
  - name: two-remainders-by-the-largest-stride
    level: none
    expect: error
    rules: [window.empty, window.inexact]
    inputs: {x: *image}
    outputs: [y, z]
    graph:
      nodes:
        - {op: tosa.max_pool2d, attrs: {<<: *window, stride: [2147483647, 1]}, inputs: [x], outputs: [y]}
        - {op: tosa.max_pool2d, attrs: {<<: *window, kernel: [1, 1], stride: [2147483647, 1]}, inputs: [x], outputs: [z]}
    says: ", given the earlier conditions [window.inexact]"
  - name: a-multiple-of-4-can-be-halved-twice
    <<: *conditional
    inputs: {x: *image}
    outputs: [w, z]
    graph:
      nodes:
        - {op: tosa.max_pool2d, attrs: {<<: *window, kernel: [4, 1], stride: [4, 1]}, inputs: [x], outputs: [w]}
        - {<<: *tosa_halve, inputs: [x], outputs: [y]}
        - {<<: *tosa_halve, inputs: [y], outputs: [z]}
    says: "% 4 == 0 [window.inexact]"
    omits: "% 2"
  - name: an-even-size-from-3-to-9
    <<: *conditional
    inputs: {x: *image}
    outputs: [even, p, q, r, s]
    graph:
      nodes:
        - {<<: *tosa_halve, inputs: [x], outputs: [even]}
        - {op: tosa.max_pool2d, attrs: {<<: *window, kernel: [3, 1], stride: [1, 1]}, inputs: [x], outputs: [p]}
        - {op: tosa.max_pool2d, attrs: {<<: *window, kernel: [4, 1], stride: [1, 1]}, inputs: [x], outputs: [q]}
        - {op: nn.merger, attrs: {origins: [0, 0, 0, 0], shape: [1, 9, 1, 1]}, inputs: [x], outputs: [r]}
        - {op: nn.merger, attrs: {origins: [0, 0, 0, 0], shape: [1, 8, 1, 1]}, inputs: [x], outputs: [s]}
    says: ["conditional: H >= 3 [", "conditional: H <= 9 ["]
    omits: ["H >= 4", "H <= 8"]

  # The limits: 16 terms, degree 8 and 400 characters
  - name: sixteen-terms
    <<: *conditional
    inputs: {a: *a, b: *b, c: *c, d: *d, e: *e, f: *f, g: *g, h: *h, i: *i, j: *j, k: *k, l: *l, m: *m, n: *n, o: *o, p: *p}
    outputs: [half, area, equal, odd, twice]
    graph:
      nodes:
        - {<<: *join, inputs: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p], outputs: [sum]}
        - {<<: *join, inputs: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o], outputs: [fifteen]}
        - {op: nn.add, attrs: {broadcast: NONE}, inputs: [fifteen, p], outputs: [equal]}
        - {<<: *flat, inputs: [sum], outputs: [area]}
        - {op: tosa.tile, inputs: [sum, {dtype: shape, data: [1, 1, 2]}], outputs: [twice]}
        - {op: nn.split, attrs: {axis: 2}, inputs: [sum], outputs: [half, odd]}
    says: ["conditional: A + B + C + D + E + F + G + H + I + J + K + L + M + N + O == P [",
           "half is [1, 1, (A + B + C + D + E + F + G + H + I + J + K + L + M + N + O + P)/2]",
           "area is [1, A + B + C + D + E + F + G + H + I + J + K + L + M + N + O + P]",
           "twice is [1, 1, 2*A + 2*B + 2*C + 2*D + 2*E + 2*F + 2*G + 2*H + 2*I + 2*J + 2*K + 2*L + 2*M + 2*N + 2*O + 2*P]"]
  - name: a-sum-whose-range-overflows
    <<: *conditional
    inputs: {a: *a, b: *b, c: *c, d: *d, e: *e, f: *f, g: *g, h: *h}
    outputs: [part]
    graph:
      nodes:
        - {<<: *join, inputs: [a, b, c, d, e, f, g, h], outputs: [sum]}
        - {op: nn.splitter, attrs: {origins: [0, 0, 0], sizes: [1, 1, 20]}, inputs: [sum], outputs: [part]}
    says: "conditional: A + B + C + D + E + F + G + H >= 20 ["
  - {name: seventeen-terms, <<: *join, inputs: {input1: [*a, *b, *c, *d, *e, *f, *g, *h, *i, *j, *k, *l, *m, *n, *o, *p, *q]},
     says: "output is [1, 1, output.size]"}
  - {name: sixteen-maxima, op: nn.merger, inputs: {input1: [*a, *b, *c, *d, *e, *f, *g, *h, *i, *j, *k, *l, *m, *n, *o, *p]},
     attrs: {origins: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]},
     says: "output is [1, 1, max(max(max(max(max(max(max(max(max(max(max(max(max(max(max(A, B), C), D), E), F), G), H), I), J), K), L), M), N), O), P)]"}
  - {name: seventeen-maxima, op: nn.merger,
     inputs: {input1: [*a, *b, *c, *d, *e, *f, *g, *h, *i, *j, *k, *l, *m, *n, *o, *p, *q]},
     attrs: {origins: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]},
     says: "output is [1, 1, output.size]"}
  - name: degree-8
    <<: *conditional
    inputs: {x: {dtype: fp32, shape: [A, B, C, D, E, F, G, H]}}
    outputs: [square, line]
    graph:
      nodes:
        - {<<: *flat, inputs: [x], outputs: [square]}
        - {op: nn.reshape, inputs: [x, {dtype: int64, data: [256]}], outputs: [line]}
    says: ["conditional: A*B*C*D*E*F*G*H == 256 [", "square is [1, A*B*C*D*E*F*G*H]"]
  - {name: degree-9, <<: *flat, inputs: {input: {dtype: fp32, shape: [A, B, C, D, E, F, G, H, I]}},
     says: "output is [1, output.size]"}
  - name: four-hundred-characters
    inputs: {x: *power, more: {dtype: fp32, shape: [1, 123456]}}
    outputs: [z]
    graph: &longer
      nodes: [{<<: *flat, inputs: [x], outputs: [y]}, {op: nn.concat, attrs: {axis: 1}, inputs: [y, more], outputs: [z]}]
    says: "longer + 123456]"
  - {name: one-character-more, inputs: {x: *power, more: {dtype: fp32, shape: [1, 1234567]}}, outputs: [z], graph: *longer,
     says: "z is [1, z.size]"}
