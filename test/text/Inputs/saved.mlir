// Größen, 大きさ, размеры: a comment may be in any language.
#shift = affine_map<(d0)[s0] -> (d0 + s0 floordiv 2)>
!row = memref<4xf32, #shift>
module @survey attributes {app.title = "Größe \"A\" 大きさ\0A", app.layout = #dlti.dl_spec<index = 32 : i32>} {
  memref.global "private" constant @table : memref<2xf32> = dense<[1.5, -2.5e-1]>
  func.func @total(%row: !row, %n: index, %done: i1) -> (f32, vector<[4]x2xi8>) {
    %c1 = arith.constant 0x1 : index loc("größe.c":3:14)
    %bytes = arith.constant dense<"0x07"> : vector<[4]x2xi8>
    %start = memref.load %row[%c1] : !row // après
    %sum = scf.for %i = %c1 to %n step %c1 iter_args(%total = %start) -> (f32) {
      %next = "arith.addf"(%total, %total) <{fastmath = #arith.fastmath<nnan>}> : (f32, f32) -> f32
      scf.yield %next : f32
    }
    cf.cond_br %done, ^exit(%sum : f32), ^exit(%start : f32)
  ^exit(%result: f32):
    return {app.data = dense_resource<blob> : tensor<1xi8>} %result, %bytes : f32, vector<[4]x2xi8>
  }
}
{-#
  dialect_resources: {builtin: {blob: "0x0100000007"}}
#-}
