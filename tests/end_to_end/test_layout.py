"""The shape of the source tree."""

import re

from tools.program import ROOT

SOURCES = [path for top in ("core", "runners") for path in (ROOT / top).rglob("*.?pp")]
FOLDERS = {path.parent for path in SOURCES}
# A folder may include those listed, and whatever they may. A subfolder that is not listed counts as
# its parent.
MAY_INCLUDE = {
    "core/util": [],
    "core/numbers": ["core/util"],
    "core/memory": ["core/util"],
    "core/options": ["core/numbers"],
    "core/lua": ["core/util"],
    "core/cgt": ["core/numbers", "core/memory"],
    "core/ruleset": ["core/options", "core/memory"],
    "core/sums/rules": ["core/cgt"],
    "core/sums/reference": ["core/sums/rules"],
    "core/sums/followers": ["core/sums/rules"],
    "core/sums/choice": ["core/sums/followers"],
    "core/sums/packed": ["core/sums/choice"],
    "core/sums/lines": ["core/sums/packed"],
    "core/sums/analysis": ["core/sums/packed"],
    "core/sums/tournament": ["core/sums/packed"],
    "core/sums/pools": ["core/cgt"],
    "core/sums/hunt": ["core/sums/analysis", "core/sums/reference", "core/sums/pools"],
    "core/solvers": ["core/ruleset", "core/sums/rules"],
    "core/games": ["core/ruleset", "core/lua", "core/sums/analysis", "core/sums/lines"],
    "core/catalog": ["core/games", "core/solvers"],
    "runners/model": ["core/options", "core/memory", "core/sums/pools", "core/sums/rules"],
    "runners/kinds": ["runners/model", "core/catalog", "core/sums/hunt", "core/sums/tournament"],
    "runners/config": ["runners/model", "core/catalog", "core/sums/pools"],
    "runners/engine": ["runners/model"],
    "runners/storage": ["runners/model"],
    "runners/driver": ["runners/kinds", "runners/config", "runners/engine", "runners/storage"],
    "runners/cli": ["runners/driver"],
    "runners/python": ["core/catalog"],
}
ONLY_USER = {
    "oneapi/": "engine/scheduler.cpp", "toml++/": "config/toml_reader.cpp",
    "hdf5.h": "storage/hdf5.hpp", "CLI/": "cli/main.cpp", "pybind11/": "python/module.cpp",
    "zstd.h": "engine/tiers/tier_file.cpp",
}


def layer_of(path):
    return next(str(folder) for folder in path.relative_to(ROOT).parents
                if str(folder) in MAY_INCLUDE)


def visible_from(layer):
    return {layer}.union(*map(visible_from, MAY_INCLUDE[layer]))


def test_includes_point_one_way():
    assert len(SOURCES) > 100
    for source in SOURCES:
        included = re.findall(r'#include "(.+)"', source.read_text(encoding="utf-8"))
        layers = {layer_of(ROOT / name) for name in included}
        assert layers <= visible_from(layer_of(source)), source


def test_each_library_has_one_user_and_core_touches_no_files():
    for library, user in ONLY_USER.items():
        users = [path for path in SOURCES if f"#include <{library}" in path.read_text("utf-8")]
        assert users == [ROOT / "runners" / user]
    for source in (ROOT / "core").rglob("*.?pp"):
        text = source.read_text(encoding="utf-8")
        assert not re.search("#include <(filesystem|fstream|iostream|cstdio)>", text), source


def test_folders_are_small_and_differ_by_more_than_a_plural():
    for folder in FOLDERS:
        assert len(list(folder.glob("*.?pp"))) <= 25, folder
        assert not folder.with_name(folder.name + "s").exists(), folder


def test_the_tests_mirror_the_source():
    tests = [path for top in ("core", "runners") for path in (ROOT / "tests" / top).rglob("*.cpp")]
    assert len(tests) > 20
    for test in tests:
        assert ROOT / test.parent.relative_to(ROOT / "tests") in FOLDERS, test


def test_every_listing_is_in_the_list_of_games(gamesweep):
    listed = {path.parent.name.replace("_", "-") for path in ROOT.glob("core/games/*/listing.hpp")}
    table = gamesweep("describe", "games").stdout.split("\n\n")[1]
    assert listed == {line.split()[0] for line in table.splitlines()[1:]}
