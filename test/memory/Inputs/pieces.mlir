func.func private @f()
// -----
// expected-error-re @below {{'{{.*}}' is not defined}}
cf.assert %x, ""
