module {
  "weft.values"() {term = #dlti.dl_entry<index, 32 : i32>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #dlti.map<"cache.line" = 64 : i32>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #dlti.dl_spec<index = 32 : i32, "dlti.endianness" = "little">} : () -> ()
}

// -----
module {
  "weft.values"() {term = #dlti.target_device_spec<"max_vector_width" = 256 : i32>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i32>>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #dlti.function_pointer_alignment<32, function_dependent = true>} : () -> ()
}

