import json

from tools.program import ROOT

DATA = ROOT / "tests" / "data"
POOLS = ROOT / "configs" / "pools"
EVERY_KIND = DATA / "every-kind.toml"
SMALL_POOL = '[pools]\nsmall = ["{1|0}", "{10|{8|0}}", "+-2", "{3|{2|0}}", "{4|0,{1|-1}}", "1/2"]\n'


def experiment(kind, name="x", **keys):
    lines = [f"{key} = {toml(value)}" for key, value in dict(name=name, kind=kind, **keys).items()]
    return "\n".join(["[[experiment]]", *lines, ""])


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def small_sweep(**keys):
    return SMALL_POOL + experiment("sums", **{"pool": "small", "parts": "2..4", **keys})
