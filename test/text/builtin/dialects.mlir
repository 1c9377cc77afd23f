// RUN: weft-opt %s --split-input-file --verify-diagnostics | FileCheck %s
// Without --allow-unregistered-dialect, only the types and attributes of registered dialects are read.

// Both spellings find the declaration.
// CHECK: module attributes {t.a = #arith.fastmath<fast>, t.b = #arith.fastmath<fast>}
module attributes {t.a = #arith.fastmath<fast>, t.b = #arith<fastmath<fast>>} {}

// -----
// expected-error @+1 {{this type is of the unknown dialect 'elsewhere'; --allow-unregistered-dialect lets it through}}
func.func private @f(!elsewhere.thing)

// -----
// expected-error @+1 {{this attribute is of the unknown dialect 'arit'; did you mean 'arith'?}}
module attributes {t.a = #arit.fastmath<fast>} {}

// -----
// expected-error @+1 {{these resources are of the unknown dialect 'elsewhere'}}
{-# dialect_resources: {elsewhere: {}} #-}
