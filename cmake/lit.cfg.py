"""The lit configuration of a compiler's tests. weft_add_tests copies it, and passes the parameters."""

import os

import lit.formats

config = globals()["config"]
params = globals()["lit_config"].params

config.name = params["name"]
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = params["tests"]
config.test_exec_root = os.path.dirname(__file__)
config.environment["PATH"] = os.pathsep.join([params["path"], os.environ["PATH"]])
