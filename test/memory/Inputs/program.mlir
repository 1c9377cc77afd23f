module @lib attributes {t.level = 2 : i32} {
  func.func nested @done(i32 {t.in}) -> (i1 {t.out})
  func.func @sum(%step: i32) -> i32 attributes {no_inline} {
    %f = constant @done : (i32) -> i1
    cf.br ^start
  ^loop(%total: i32):
    %next = arith.addi %total, %zero overflow<nsw> : i32
    %stop = call_indirect %f(%next) : (i32) -> i1
    cf.cond_br %stop weights([1, 9]), ^exit, ^loop(%next : i32)
  ^start:
    %zero = arith.constant 0 : i32
    %again = arith.constant 0 : i32
    cf.switch %step : i32, [default: ^loop(%again : i32), 7: ^never]
  ^never:
    %p = ub.poison : i1 loc("a.c":1:2)
    cf.assert %p, "a\tb"
    ub.unreachable
  ^exit:
    return %next : i32
  }
}
%r:2 = "t.op"() <{uses = [@lib::@done]}> ({
  "t.use"(%r#1) {m = affine_map<(i) -> (i + 1)>} : (f32) -> ()
}) : () -> (tensor<2xf32>, f32)
