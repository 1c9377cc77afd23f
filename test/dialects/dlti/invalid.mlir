// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{#dlti.map has the same key twice}}
module attributes {app.a = #dlti.map<"a" = 1, "a" = 2>} {
}

// -----

// expected-error @below {{#dlti.map has an empty key}}
module attributes {app.a = #dlti.map<"" = 1>} {
}

// -----

// expected-error @below {{#dlti.target_device_spec needs at least one entry}}
module attributes {app.a = #dlti.target_device_spec<>} {
}

// -----

// expected-error @below {{#dlti.target_device_spec has a key that is not a string}}
module attributes {app.a = #dlti.target_device_spec<i8 = 1>} {
}

// -----

// expected-error @below {{#dlti.target_system_spec must map names to #dlti.target_device_spec}}
module attributes {app.a = #dlti.target_system_spec<"CPU" = 1>} {
}

// -----

// expected-error @below {{'builtin.module' op has the attribute 'dlti.dl_specs', which its dialect does not declare; did you mean 'dl_spec'?}}
module attributes {dlti.dl_specs = #dlti.dl_spec<>} {
}

// -----

// expected-error @below {{'builtin.module' op attribute 'dlti.dl_spec' must be a #dlti.dl_spec that gives index a width}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {
}

// -----

// expected-error @below {{'builtin.module' op attribute 'dlti.dl_spec' must be a #dlti.dl_spec that gives index a width}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[64, 32]> : vector<2xi64>>} {
}

// -----

// expected-error @below {{'builtin.module' op attribute 'dlti.dl_spec' must be a #dlti.dl_spec that gives index a width}}
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi8> = 16>} {
}

// -----

// expected-error @below {{'builtin.module' op attribute 'dlti.dl_spec' must be a #dlti.dl_spec that gives index a width}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {
}

// -----

// expected-error @below {{'builtin.module' op attribute 'dlti.dl_spec' must be a #dlti.dl_spec that gives index a width}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {
}
