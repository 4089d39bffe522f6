"""Breaks a random sample of the rules on purpose, and lists what no test notices. Run: python -m bench.mutants 100"""

import argparse
import ast
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

SOURCE = Path("src/warroom")
_PAIRS = (
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Add, ast.Sub),
    (ast.And, ast.Or),
)
SWAPS = dict(_PAIRS) | {second: first for first, second in _PAIRS}
# These files and folders choose, draw or describe, and decide no result.
_NOT_RULES = {"__init__", "bot", "bots", "bot_table", "lab", "lanchester", "ui", "pages", "events", "text", "glossary"}
_SHARED_TESTS = ("tests/engine", "tests/kit", "tests/rulesets", "tests/api/test_api.py", "tests/storage", "tests/web")


def rules_files():
    for package in ("engine", "kit", "rulesets"):
        for file in sorted((SOURCE / package).rglob("*.py")):
            if _NOT_RULES.isdisjoint(file.with_suffix("").parts):
                yield file


def swappable_operators(file):
    """Yields the place of each operator that can be swapped, in a walk of the file."""
    for index, node in enumerate(ast.walk(ast.parse(file.read_text()))):
        operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
        if type(operator) in SWAPS:
            yield index


def mutated(file, index):
    """Returns the file's source with one operator swapped, and a description of the change."""
    tree = ast.parse(file.read_text())
    node = list(ast.walk(tree))[index]
    before = ast.unparse(node)
    if isinstance(node, ast.Compare):
        node.ops[0] = SWAPS[type(node.ops[0])]()
    else:
        node.op = SWAPS[type(node.op)]()
    return ast.unparse(tree), f"{file}:{node.lineno}: {before[:110]}  ->  {ast.unparse(node)[:110]}"


def tests_for(file):
    """Picks a ruleset's own tests, and not the slower ones that every ruleset shares."""
    package, *rest = file.relative_to(SOURCE).parts
    return [f"tests/rulesets/{rest[0]}"] if package == "rulesets" else _SHARED_TESTS


def survivor(file, index):
    """Runs the tests on one mutant. Returns its description if they pass, and otherwise None."""
    source, description = mutated(file, index)
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SOURCE, Path(folder) / "warroom")
        (Path(folder) / file.relative_to("src")).write_text(source)
        options = ["-xq", "-p", "no:cacheprovider", "-k", "not strict_order and not too_soon"]
        command = [sys.executable, "-m", "pytest", *options, *tests_for(file)]
        try:
            done = subprocess.run(command, env=os.environ | {"PYTHONPATH": folder}, capture_output=True, timeout=300)
        except subprocess.TimeoutExpired:
            return None
    # A wrong path would otherwise pass for a fault that was noticed.
    if done.returncode == pytest.ExitCode.USAGE_ERROR and b"not found" in done.stderr:
        raise SystemExit(done.stderr.decode())
    return description if done.returncode == pytest.ExitCode.OK else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", type=int)
    parser.add_argument("seed", nargs="?", default=secrets.token_hex(4))
    options = parser.parse_args()
    possible = [(file, index) for file in rules_files() for index in swappable_operators(file)]
    mutants = Random(options.seed).sample(possible, options.number)
    print(f"{options.number} of {len(possible):,} possible faults, with the seed {options.seed}.")
    print("These were not noticed:", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for description in pool.map(lambda mutant: survivor(*mutant), mutants):
            if description:
                print(description, flush=True)


if __name__ == "__main__":
    main()
