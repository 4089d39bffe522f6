import json
import subprocess
import sys


def test_a_small_load_is_served_without_an_error():
    """How quickly is for the benchmark to say."""
    options = ("--campaigns", "10", "--phones", "80", "--minutes", "0.05", "--warm-up", "0", "--haste")
    figures = json.loads(subprocess.check_output([sys.executable, "-m", "bench.load", *options]).splitlines()[-1])
    assert (figures["errors"], "action" in figures["a second, and 95th percentile in ms"]) == ({}, True)
