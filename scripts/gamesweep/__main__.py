"""Compares two result files, or writes a report on one."""

import argparse
import sys

from gamesweep import MissingTableError, ResultError, diff, report


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m gamesweep", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    compare = commands.add_parser("diff", help="list the tables that differ; exit 1 if any does")
    compare.add_argument("first")
    compare.add_argument("second")
    draw = commands.add_parser("report", help="write one HTML page, and its figures beside it")
    draw.add_argument("file")
    draw.add_argument("-o", "--output", help="the page, or a folder (default: FILE with .html)")
    options = parser.parse_args()
    try:
        if options.command == "report":
            print(report(options.file, options.output))
            return 0
        differences = diff(options.first, options.second)
    except (MissingTableError, ResultError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print("\n".join(map(str, differences)) or "The tables are the same, clock times aside.")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
