%x = builtin.unrealized_conversion_cast to i32
%byte = scratch.clamp %x to 0 ... 255 : i32
