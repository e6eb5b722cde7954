"""Prints a `name value` line for each name in a spirv.json."""

import json
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    spv = json.load(file)["spv"]
for key in spv["meta"].keys() - {"Comment"}:
    print(key, spv["meta"][key])
for enum in spv["enum"]:
    for name, value in enum["Values"].items():
        print(f"{enum['Name']}.{name}", enum["Type"], value)
