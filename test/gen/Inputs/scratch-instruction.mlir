low.func.def target<scratch.rdna3.core> @f(%a: reg<scratch.vgpr>, %b: reg<scratch.vgpr>) -> (reg<scratch.vgpr>) {
  %r = low.op<scratch.v_made_up_u24>(%a, %b) : (reg<scratch.vgpr>, reg<scratch.vgpr>) -> reg<scratch.vgpr>
  low.return %r : reg<scratch.vgpr>
}
