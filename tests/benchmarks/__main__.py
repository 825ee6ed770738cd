"""Runs the benchmarks, or the named ones, and prints one Markdown table. Exits with 1 unless every row holds."""

import compileall
import json
import re
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.report import Row

FOLDER = Path(__file__).parent
ROOT = FOLDER.parent.parent
# A process each, so that none inherits another's Qt application, caches or memory.
_MEASURE = "import json; from tests.benchmarks.{} import measure; print(); print(json.dumps(list(measure())))"


def known():
    files = sorted(FOLDER.glob("*.py"))
    return [file.stem for file in files if re.search(r"^def measure\(", file.read_text(encoding="utf-8"), re.MULTILINE)]


def rows_of(name):
    """None if that benchmark broke."""
    print(f"Measuring {name}…", file=sys.stderr, flush=True)
    child = subprocess.run([sys.executable, "-c", _MEASURE.format(name)], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    return None if child.returncode else [Row(*each) for each in json.loads(child.stdout.splitlines()[-1])]


def holds(row):
    return row.ratio <= row.limit


def figure(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:#.3g} {unit}"


def table(rows):
    lines = [("what", "figure", "baseline", "its figure", "ratio", "at most", "holds")]
    lines.append(("---", "--:", "---", "--:", "--:", "--:", "---"))
    for row in rows:
        compared = (row.what, figure(row.measured, row.unit), row.baseline, figure(row.reference, row.unit))
        lines.append((*compared, f"{row.ratio:.2f}×", f"{row.limit:g}×", "yes" if holds(row) else "**no**"))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main(names):
    if unknown := set(names) - set(known()):
        print(f"No benchmark named {', '.join(sorted(unknown))}. There are: {', '.join(known())}.", file=sys.stderr)
        return 2
    # Without bytecode, every start-up would take twice as long.
    for folder in (ROOT / "sacre_desktop", FOLDER):
        compileall.compile_dir(folder, quiet=1)
    results = {name: rows_of(name) for name in names or known()}
    rows = [row for found in results.values() for row in found or ()]
    print(table(rows))
    for name, found in results.items():
        if not found:
            print(f"\n`{name}` {'broke' if found is None else 'was skipped'}: the reason is above the table.")
    return 0 if None not in results.values() and all(map(holds, rows)) else 1


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    sys.exit(main(sys.argv[1:]))
