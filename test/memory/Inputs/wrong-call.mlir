func.func @f(%a: i32) {
  call @f() : () -> ()
  return
}
