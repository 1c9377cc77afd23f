# Usage: sh examples.sh ROOT PREFIX
# Builds and runs copies of the examples in the current folder, with nothing of Weft but what is installed at PREFIX.
set -eux
root=$1 prefix=$2
cp -R "$root/docs/examples/poly" "$root/docs/examples/embed" .
for example in poly embed; do
  cmake -S $example -B $example/out "-DCMAKE_PREFIX_PATH=$prefix" "-DCMAKE_C_FLAGS=-Wall -Wextra -Werror"
  grep -F "Weft_DIR:PATH=$prefix/" $example/out/CMakeCache.txt
  cmake --build $example/out
done
ctest --test-dir poly/out --verbose | grep 'Passed *: 3'
embed/out/embed | FileCheck "$root/test/examples/embed.test"

# Both programs find the standard files.
echo 'dialect extra; import "ub.def"; op nothing;' > extra.def
for program in poly/out/poly-opt "$prefix/bin/weft-opt"; do
  echo '"extra.nothing"() : () -> ()' | "$program" --load=extra.def | grep extra.nothing
done

# By pkg-config, against the shared library.
PKG_CONFIG_LIBDIR=$(dirname "$(find "$prefix" -name weft.pc)")
export PKG_CONFIG_LIBDIR
cd embed
"$(pkg-config --variable=weft_gen weft)" reduce.def --emit=c
cc -std=c11 -Wall -Wextra -Werror -o shared main.c reduce.c reduce.def.c $(pkg-config --cflags --libs weft)
readelf --dynamic shared | grep 'NEEDED.*libweft\.so\.[0-9]'
LD_LIBRARY_PATH=$(pkg-config --variable=libdir weft) ./shared | FileCheck "$root/test/examples/embed.test"
