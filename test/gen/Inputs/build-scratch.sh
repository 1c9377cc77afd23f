# Usage: sh build-scratch.sh ROOT BUILD CC...
# Turns ./scratch.def into ./scratch-opt and its reference pages, with the libraries of a finished build.
set -e
root=$1 build=$2
shift 2
weft-gen scratch.def --emit=c --emit=docs -o generated
"$@" -O0 -I "$root/runtime/include" -I "$build/weft_dialects.generated" -o scratch-opt \
  "$root/test/gen/Inputs/scratch_main.c" generated/scratch.def.c "$build/libweft.a"
