import subprocess
import sys

_PROGRAM = """
import sys
from sacre_desktop.cli.loading import load_sql
load_sql()
import sacre_desktop.campaign
assert "asyncio" not in sys.modules
from sqlalchemy.util.concurrency import is_exit_exception, iscoroutine
import asyncio
assert is_exit_exception(asyncio.CancelledError()) and not is_exit_exception(ValueError()) and not iscoroutine(1)
"""


def test_asyncio_is_left_out_at_start_and_still_serves_sqlalchemy_later():
    assert subprocess.run([sys.executable, "-c", _PROGRAM], check=False).returncode == 0
