"""Breaks a random sample of the rules on purpose, and lists what no test notices. Run: python -m bench.mutants 100"""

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

SOURCE = Path("src/warroom")
_PAIRS = (
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn)),
    *((ast.Add, ast.Sub), (ast.And, ast.Or)),
)
SWAPS = dict(_PAIRS) | {second: first for first, second in _PAIRS}
# These choose, draw or describe, and decide no result.
_NOT_RULES = ("bot", "trials", "pages", "paper", "picture", "rulebook", "lanchester", "text", "glossary", "__init__")
_SHARED_TESTS = ("tests/engine", "tests/kit", "tests/rulesets", "tests/api/test_api.py", "tests/storage", "tests/web")


def sites(file):
    """Each operator that can be swapped, as its place in a walk of the file."""
    for index, node in enumerate(ast.walk(ast.parse(file.read_text()))):
        if type(node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)) in SWAPS:
            yield file, index


def mutated(file, index):
    tree = ast.parse(file.read_text())
    node = list(ast.walk(tree))[index]
    before = ast.unparse(node)
    if isinstance(node, ast.Compare):
        node.ops[0] = SWAPS[type(node.ops[0])]()
    else:
        node.op = SWAPS[type(node.op)]()
    return ast.unparse(tree), f"{file}:{node.lineno}: {before[:110]}  ->  {ast.unparse(node)[:110]}"


def survivor(file, index):
    """A ruleset meets only its own tests, and not the slower ones that every ruleset shares."""
    source, what = mutated(file, index)
    tests = [f"tests/rulesets/{file.parent.name}"] if "rulesets" in file.parts else _SHARED_TESTS
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SOURCE, Path(folder) / "warroom")
        (Path(folder) / file.relative_to("src")).write_text(source)
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-xq",
            "-p",
            "no:cacheprovider",
            "-k",
            "not strict_order and not too_soon",
            *tests,
        ]
        try:
            done = subprocess.run(command, env=os.environ | {"PYTHONPATH": folder}, capture_output=True, timeout=300)
        except subprocess.TimeoutExpired:
            return ""
    return what if done.returncode == 0 else ""


if __name__ == "__main__":
    number, seed = int(sys.argv[1]), (sys.argv[2:] or [secrets.token_hex(4)])[0]
    files = (file for part in ("engine", "kit", "rulesets") for file in sorted((SOURCE / part).rglob("*.py")))
    every = [site for file in files if not file.stem.startswith(_NOT_RULES) for site in sites(file)]
    print(f"{number} of {len(every):,} possible faults, with the seed {seed}. These were not noticed:", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for what in filter(None, pool.map(lambda site: survivor(*site), Random(seed).sample(every, number))):
            print(what, flush=True)
