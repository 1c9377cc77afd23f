"""The configuration of a folder of generated tests, as docs/testing.md gives it."""

import lit.formats

config = globals()["config"]
config.name = "generated"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
