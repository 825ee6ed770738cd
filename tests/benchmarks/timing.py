"""Measuring, for all the benchmarks."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from unittest.mock import patch

# A child starts with its parent's peak, so the parent must be a small one.
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@contextmanager
def own_home():
    """A temporary folder that is also the user's home, and no display unless one is asked for."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), home)
        with patch.dict(os.environ, {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ) | folders):
            yield home


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def best_of_each(*actions, rounds):
    """In seconds. The actions take turns, so that a busy moment weighs on all alike."""
    return [min(times) for times in zip(*([seconds(each) for each in actions] for _ in range(rounds)), strict=True)]


def median_pair(pairs, figure=lambda measure: measure):
    """The one whose ratio is the median: its two measures ran one after the other, on an equally busy machine."""
    ordered = sorted(pairs, key=lambda pair: figure(pair[0]) / figure(pair[1]))
    return ordered[len(ordered) // 2]


def peak_memory(command):
    """In MiB: the largest resident size of the process or of any of its children."""
    peak = int(subprocess.run([sys.executable, "-c", _PEAK_OF_CHILD, *command], check=True, capture_output=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
