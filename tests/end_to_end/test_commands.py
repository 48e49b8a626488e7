"""The commands, their exit codes, and what they leave on disk."""

import csv
import io
import json
import os
import pty
import subprocess

import h5py
import pandas
import pytest

from samples import EVERY_KIND, experiment, small_sweep
from tools.program import PROGRAM, exact_tables


def test_tables_do_not_depend_on_threads_or_memory(gamesweep):
    runs = [("1", "4G"), ("2", "4G"), ("8", "4G"), ("2", "24M")]
    tables = []
    for number, (threads, memory) in enumerate(runs):
        gamesweep("run", EVERY_KIND, "-o", f"{number}.h5", "--threads", threads, "--memory", memory)
        tables.append(exact_tables(gamesweep.folder / f"{number}.h5"))
    assert tables[1:] == tables[:1] * 3


def test_every_table_loads_and_the_file_alone_runs_again(gamesweep):
    gamesweep("run", EVERY_KIND, "-o", gamesweep.result)
    listed = json.loads(gamesweep("show", gamesweep.result, "--format", "json").stdout)
    assert len(listed) > 25
    for table in listed:
        assert len(gamesweep.table(table["table"])) == table["rows"]
    subprocess.run(["h5dump", "-p", gamesweep.result], stdout=subprocess.DEVNULL, check=True)
    with h5py.File(gamesweep.result) as file:
        assert file.attrs["format_version"] == 1
        assert '"{10|{8|0}}"' in file.attrs["config"]
    gamesweep("run", gamesweep.result, "-o", "again.h5")
    assert exact_tables(gamesweep.folder / "again.h5") == exact_tables(gamesweep.result)


def with_decimal_commas(gamesweep):
    """An environment with a locale made for it, since one that is not installed has no effect."""
    letters = "".join(f"<U{code:04X}> \\x{code:02x}\n" for code in range(128))
    gamesweep.write(f"<code_set_name> ANSI_X3.4-1968\nCHARMAP\n{letters}END CHARMAP\n", "ascii")
    numbers = 'decimal_point ","\nthousands_sep "."\ngrouping 3\n'
    gamesweep.write(f"LC_NUMERIC\n{numbers}END LC_NUMERIC\n", "numbers")
    # It exits 1, for the categories that are left out.
    words = ["localedef", "-c", "-f", "./ascii", "-i", "./numbers", "./commas"]
    subprocess.run(words, cwd=gamesweep.folder, capture_output=True)
    environment = {**os.environ, "LOCPATH": str(gamesweep.folder), "LC_ALL": "commas"}
    assert subprocess.check_output(["locale", "decimal_point"], env=environment) == b",\n"
    return environment


def test_show_agrees_with_pandas_in_any_locale(gamesweep):
    commas = with_decimal_commas(gamesweep)
    gamesweep.run(small_sweep(rule=["hottest", "coolest"], keep_lines="all"), env=commas)
    table = gamesweep.table("x/lines")
    assert (table.score % 1).any()
    shown = gamesweep("show", gamesweep.result, "/x/lines", "--format", "csv", env=commas).stdout
    assert pandas.read_csv(io.StringIO(shown)).values.tolist() == table.values.tolist()
    shown = gamesweep("show", gamesweep.result, "lines", "--format", "json", env=commas).stdout
    assert json.loads(shown) == table.to_dict("records")
    refusal = gamesweep("show", gamesweep.result, "x/line", status=2).stderr
    assert "did you mean 'x/lines'" in refusal


def test_users_names_stay_text(gamesweep):
    name = '=cmd|"é" 50%'
    gamesweep.run(
        f"[pools]\n'{name}' = ['-1']\n" + experiment("sums", name, pool=name, parts=1)
    )
    shown = gamesweep("show", gamesweep.result, f"{name}/summary", "--format", "csv").stdout
    assert next(csv.DictReader(io.StringIO(shown)))["pool"] == "'" + name
    with h5py.File(gamesweep.result) as file:
        assert file[name]["summary"]["pool"][0].decode() == name


def test_eval(gamesweep):
    assert json.loads(gamesweep("eval", "-{3||2|1}", "--format", "json").stdout) == {
        "canonical": "{-1|-2||-3}", "left_stop": "-2", "right_stop": "-3",
        "mean": "-9/4", "temperature": "3/4", "outcome": "R", "birthday": "4",
        "reduced_form": "{-1|-2||-3}", "incentives": "{1,{2|1}|0}",
        "left_incentives": "{1,{2|1}|0}", "right_incentives": "{2|1||0}",
    }
    assert gamesweep("eval", "{5|1}", "--cool", "2").stdout.split()[1] == "3*"
    assert "not dyadic" in gamesweep("eval", "1/3", status=2).stderr


@pytest.mark.parametrize("config, cause", [
    (small_sweep(rulle="hottest"), "a.toml:8: unknown key 'rulle'; did you mean 'rule'"),
    (small_sweep(rule="hotest"), "a.toml:8: in the rule 'hotest'"),
    (small_sweep(parts="three"), "a.toml:7: wrong type for 'parts'"),
    (small_sweep().replace("+-2", "{3|2|1}"), "a.toml:2: in '{3|2|1}' at column 5: ambiguous"),
    (small_sweep().replace("+-2", "1/3"), "a.toml:2: in '1/3' at column 1: 1/3 is not dyadic"),
    ("[pools]\nsmall = []\n", "a.toml:2: the pool 'small' is empty"),
    (small_sweep().replace("+-2", f"+-{2**63}"), "a.toml:2: in the pool 'small': overflow"),
    (
        small_sweep(keep_lines="all", parts=1).replace("1/2", str(2**53 + 1)),
        "a.toml:3: overflow: float64",
    ),
    (
        small_sweep(parts=90).replace('"1/2"', ", ".join(f'"{n}"' for n in range(50))),
        "a.toml:7: the sweep is too large to count",
    ),
    ("", "has no [[experiment]]"),
])
def test_bad_input_touches_no_earlier_result(gamesweep, config, cause):
    gamesweep.run(small_sweep())
    earlier = gamesweep.result.read_bytes()
    assert cause in gamesweep.run(config, "--force", status=2).stderr
    assert gamesweep.result.read_bytes() == earlier
    assert list(gamesweep.result.parent.iterdir()) == [gamesweep.result]


@pytest.mark.parametrize("words, cause", [
    (["rnu"], "did you mean 'run'"),
    (["run", "a.toml", "--thread", "2"], "did you mean '--threads'"),
    (["run", "a.toml", "--threads", "-1"], "from 1 to 1024"),
    (["run", "a.toml", "--memory", "lots"], "--memory takes a size"),
    (["run", "a.toml", "--shard", "3/3"], "from 0 to 2"),
    (["run", "a.toml", "--set", "y.parts=2"], "unknown experiment 'y'"),
    (["run", "a.toml", "-o", "."], "ordinary file"),
    (["run", "a.toml", "-o", "a.toml", "--force"], "its own config"),
    (["run", "strategies", "-o", "a.toml"], "not an HDF5 file"),
    (["run", "b.toml"], "b.toml: there is no such file"),
    (["run", "."], "is a folder"),
    (["describe", "kalha"], "did you mean 'kalah'"),
])
def test_bad_usage(gamesweep, words, cause):
    gamesweep.write(small_sweep())
    assert cause in gamesweep(*words, status=2).stderr


def test_only_force_replaces_a_different_configs_result(gamesweep):
    first = gamesweep.run(small_sweep())
    written = gamesweep.result.read_bytes()
    with_unused_pool = small_sweep(parts=[2, 3, 4]).replace("small =", "unused = ['1']\nsmall =")
    again = gamesweep.run("# A comment.\n" + with_unused_pool)
    assert "up to date" in again.stderr and again.stdout == first.stdout
    assert "'x.parts'" in gamesweep.run(small_sweep(parts=2), status=2).stderr
    assert gamesweep.result.read_bytes() == written
    gamesweep.run(small_sweep(parts=2), "--force")
    assert list(gamesweep.table("x/summary").lines) == [42]


def test_a_failed_expectation_gives_exit_1_and_a_result(gamesweep):
    expect = [
        {"table": "summary", "where": {"parts": 2}, "equals": {"lines": 42}, "source": "C(7,2)"},
        {"table": "summary", "total": {"lines": 400}, "tolerance": 6, "count": 3},
        {"table": "summary", "equals": {"lines": 42}},
        {"table": "summary", "where": {"parts": 9}, "equals": {"lines": 42}},
    ]
    assert "should be 42, but got 112" in gamesweep.run(small_sweep(expect=expect), status=1).stderr
    report = gamesweep.table("x/expectations")
    assert list(report.got) == ["42", "406", "3", "112", "no matching row"]
    assert list(report.held) == [True, True, True, False, False]


def test_progress_is_a_bar_on_a_terminal(gamesweep):
    ours, theirs = pty.openpty()
    words = [PROGRAM, "run", "bench/sums", "--set", "sweep.parts=11", "--memory", "64M"]
    with subprocess.Popen(words, cwd=gamesweep.folder, stderr=theirs) as run:
        os.close(theirs)
        seen = b""
        while b"left" not in seen:
            seen += os.read(ours, 4096)
        run.terminate()
    os.close(ours)
    assert b"\r[" in seen and b"/s" in seen and run.returncode == 143


def test_show_names_what_is_wrong_with_a_file(gamesweep):
    gamesweep.run(small_sweep())
    whole = gamesweep.result.read_bytes()
    (gamesweep.folder / "cut.h5").write_bytes(whole[:len(whole) // 2])
    assert "cut.h5 is damaged: truncated" in gamesweep("show", "cut.h5", status=3).stderr
    with h5py.File(gamesweep.folder / "other.h5", "w") as file:
        file["numbers"] = [1, 2]
    assert "not a gamesweep result" in gamesweep("show", "other.h5", status=2).stderr
    with h5py.File(gamesweep.result, "r+") as file:
        file.attrs["format_version"] = 99
    assert "format 99, which is newer" in gamesweep("show", gamesweep.result, status=2).stderr
