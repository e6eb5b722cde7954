"""Prints a `name value` line for each name in a spirv.py."""

import runpy
import sys

for key, item in runpy.run_path(sys.argv[1])["spv"].items():
    members = item if isinstance(item, dict) else {"": item}
    for name, value in members.items():
        print(key + name, value)
