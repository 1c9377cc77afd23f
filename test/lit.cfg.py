"""The configuration of the lit tests. test/CMakeLists.txt passes the parameters."""

import contextlib
import glob
import os
import shutil
import sys

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

config.name = "weft"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".def", ".test", ".s"]
config.excludes = ["Inputs", "bench", "package"]  # the last is slow, and runs when it is named
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(params["build"], "test")

source = os.path.dirname(config.test_source_root)
tools = os.path.join(params["build"], "bin")
config.environment["PATH"] = os.pathsep.join([tools, params["llvm_tools"], os.environ["PATH"]])
# A sanitizer's finding must not pass for the exit status 1 that `not` is waiting for.
config.environment["ASAN_OPTIONS"] = "abort_on_error=1"
config.environment["TSAN_OPTIONS"] = "abort_on_error=1:halt_on_error=1"
config.environment["UBSAN_OPTIONS"] = "abort_on_error=1:print_stacktrace=1"

cc = params["cc"] + " -std=c17 -Wall -Wextra -Werror"
config.substitutions += [
    ("%python", sys.executable),
    ("%defs", os.path.join(source, "defs")),
    ("%root", source),
    ("%build", params["build"]),
    ("%cmake", params["cmake"]),
    ("%generator", params["generator"]),
    ("%cc", f"{cc} {params['c_flags']}"),  # with the build's sanitizers, as its libraries need
    ("%plain-cc", cc),
    ("%asan", "-fsanitize=address" if os.path.isdir("/proc/self") else ""),  # it cannot run in a bare chroot
]

if os.path.exists("/dev/full"):
    config.available_features.add("dev-full")
with contextlib.suppress(AttributeError, OSError):
    os.close(os.open(params["build"], os.O_TMPFILE | os.O_WRONLY))
    if os.path.isdir("/proc/self/fd"):
        config.available_features.add("unnamed-files")
if shutil.which("mkdocs"):
    config.available_features.add("mkdocs")
if all(shutil.which(tool) for tool in ["mlir-opt-22", "llvm-mc-22", "llvm-objcopy-22", "clang-22", "ld.lld-22"]):
    config.available_features.add("llvm-22")
elif os.environ.get("CI"):
    globals()["lit_config"].fatal("CI skips no test, so it needs the tools of LLVM 22")

if all(shutil.which(tool) for tool in ["spirv-as", "spirv-dis", "spirv-link", "spirv-val"]):
    config.available_features.add("spirv-tools")
elif os.environ.get("CI"):
    globals()["lit_config"].fatal("CI skips no test, so it needs SPIRV-Tools")

# Mesa's software driver is the only one that the tests load.
lavapipe = sorted(glob.glob("/usr/share/vulkan/icd.d/lvp_icd*.json"))
if lavapipe and os.path.exists("/usr/include/vulkan/vulkan.h"):
    config.available_features.add("lavapipe")
    config.environment["VK_ICD_FILENAMES"] = os.pathsep.join(lavapipe)
    config.environment["MESA_SHADER_CACHE_DISABLE"] = "true"
elif os.environ.get("CI"):
    globals()["lit_config"].fatal("CI skips no test, so it needs Vulkan's headers and Mesa's software driver")
