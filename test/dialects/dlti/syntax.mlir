// Every attribute of the dialect.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK:      module attributes {app.entry = #dlti.dl_entry<"a", [1]>} {
// GENERIC:      }) {app.entry = #dlti.dl_entry<"a", [1]>} : () -> ()
module attributes {app.entry = #dlti.dl_entry<"a", [1]>} {
}

// -----

// CHECK:      module attributes {dlti.map = #dlti.map<"a" = 1 : i64, i8 = "b">} {
// GENERIC:      }) {dlti.map = #dlti.map<"a" = 1 : i64, i8 = "b">} : () -> ()
module attributes {dlti.map = #dlti.map<#dlti.dl_entry<"a", 1>, i8 = "b">} {
}

// -----

// CHECK:      module attributes {dlti.dl_spec = #dlti.dl_spec<>} {
// GENERIC:      }) {dlti.dl_spec = #dlti.dl_spec<>} : () -> ()
module attributes {dlti.dl_spec = #dlti.dl_spec<>} {
}

// -----

// CHECK:      module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, f32 = dense<32> : tensor<1xi64>, "dlti.endianness" = "big">} {
// GENERIC:      }) {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, f32 = dense<32> : tensor<1xi64>, "dlti.endianness" = "big">} : () -> ()
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32, f32 = dense<32> : tensor<1xi64>, "dlti.endianness" = "big">} {
}

// -----

// CHECK:      module attributes {app.alignment = #dlti.function_pointer_alignment<32, function_dependent = true>} {
// GENERIC:      }) {app.alignment = #dlti.function_pointer_alignment<32, function_dependent = true>} : () -> ()
module attributes {app.alignment = #dlti.function_pointer_alignment<32, function_dependent = true>} {
}

// -----

// CHECK:      module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i64>>} {
// GENERIC:      }) {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i64>>} : () -> ()
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8>>} {
}
