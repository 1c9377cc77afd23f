// Every way to say where a diagnostic is expected, and what it says.
// RUN: weft-opt --split-input-file --verify-diagnostics %s
// RUN: weft-opt -split-input-file -verify-diagnostics=all %s

bad // expected-error {{unknown op}}
// -----
// expected-error@+2{{unknown op}}

bad
// -----
bad

// expected-error @-2 {{unknown op}}
// -----
module @a {}
// `@below` and `@above` pass over lines that hold other expectations.
// expected-error @below {{already defined}}
// expected-note @-3 {{it is defined here}}
module @a {}
// -----
module @a {}
// expected-note @above {{it is defined here}}
module @a {}
// expected-error @above {{already defined}}
// -----
// Only what is in the inner braces is a regular expression.
// expected-error-re @+1 {{'func.return' op returns (), {{.*}} are ({{i[0-9]+}})}}
func.func @f() -> i32 { return }
// -----
// expected-error @unknown {{cannot be public}}
func.func @f() loc(unknown)
// -----
// Prose may mention an expected-error without being one.
module {}
