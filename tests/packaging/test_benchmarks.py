"""The benchmarks' command, on made-up figures."""

import pytest

from tests.benchmarks import __main__ as benchmarks
from tests.benchmarks import pdf
from tests.benchmarks.report import Row

FAST, SLOW = Row("start", "a bare window", 0.6, 0.5, "s", 1.5), Row("memory", "the same", 1700, 1000, "MiB", 1.6)


@pytest.fixture
def measured(monkeypatch):
    monkeypatch.setattr(benchmarks.compileall, "compile_dir", lambda *folder, quiet: True)

    def run(rows):
        monkeypatch.setattr(benchmarks, "rows_of", lambda name: rows)
        return benchmarks.main(["pdf"])

    return run


def test_a_row_over_its_limit_is_marked_and_fails_the_command(measured, capsys):
    assert (measured([FAST]), measured([FAST, SLOW])) == (0, 1)
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "| start | 0.600 s | a bare window | 0.500 s | 1.20× | 1.5× | yes |",
        "| memory | 1,700 MiB | the same | 1,000 MiB | 1.70× | 1.6× | **no** |",
    ]


def test_a_broken_benchmark_fails_the_command_and_a_skipped_one_does_not(measured, capsys):
    assert (measured(None), measured([])) == (1, 0)
    assert "`pdf` was skipped" in capsys.readouterr().out


def test_only_modules_that_measure_are_benchmarks(capsys):
    assert "pdf" in benchmarks.known() and benchmarks.main(["timing"]) == 2
    assert "No benchmark named timing" in capsys.readouterr().err


def test_without_pdftk_the_pdf_row_is_skipped_saying_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert pdf.measure() == []
    assert "pdftk-java" in capsys.readouterr().err
