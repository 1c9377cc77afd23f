// RUN: weft-opt --transform-interpreter='entry-point=other debug-payload-root-tag=here' --verify-diagnostics %s
// RUN: not weft-opt --transform-interpreter='entry-point=other debug-payload-root-tag=lost' %s 2>&1 | FileCheck %s --check-prefix=LOST
// RUN: not weft-opt --transform-interpreter='entry-point=other debug-payload-root-tag=twice' %s 2>&1 | FileCheck %s --check-prefix=TWICE

// LOST: error: no op has the attribute transform.target_tag = "lost"
// expected-remark @+1 {{root}}
module attributes {transform.target_tag = "here"} {}
module attributes {transform.target_tag = "twice"} {}
// TWICE: :[[@LINE+1]]:1: error: 'builtin.module' op is not the first to have the tag "twice"
module attributes {transform.target_tag = "twice"} {}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @other(%root: !transform.any_op) {
    transform.debug.emit_remark_at %root, "root" : !transform.any_op
    transform.yield
  }
}
