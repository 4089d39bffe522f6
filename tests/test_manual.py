"""The manual's commands and examples are run, and its links and rulebooks are checked."""

import json
import os
import re
import subprocess
from pathlib import Path

from docs import rulebooks
from tests.live_server import WARROOM, demo, serving
from warroom.club.moves import action_type
from warroom.engine.fields import rows_field
from warroom.formats.filling import fill
from warroom.formats.opening import read_text
from warroom.lab.study import Study
from warroom.rulesets import ruleset_called

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md"))]
# Setting up, serving, testing and benchmarks, which are how this very test comes to run or take too long for it.
_NOT_RUN = re.compile(r"bin/test|bin/run +#|bin/setup|\.venv/bin/")


def examples(language, pages=PAGES):
    return [block for page in pages for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text())]


def test_the_rulebooks_are_those_of_the_app():
    assert {file: file.read_text() for file in rulebooks.pages()} == rulebooks.pages(), "run python -m docs.rulebooks"


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, file)
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], (
                anchor
            )


def test_the_example_files_read():
    [chart], [fleet] = examples("json"), examples("text", [ROOT / "docs/files.md"])
    drawn = Study("hex-conquest", map=json.loads(chart)["map"]).map_action().map
    form = rows_field(action_type(ruleset_called("convoy-war"), "enter_fleet")).parts[0]
    rows = fill([read_text(fleet)], form, 100, []).rows
    assert (drawn.columns * drawn.rows, [row["points"] for row in rows]) == (6, ["180", "90", "30", "30", "30"])


def test_the_commands_run(tmp_path):
    campaign = demo(data := tmp_path / "data", "--seed", 1)
    scripts = ["\n".join(line for line in block.splitlines() if not _NOT_RUN.match(line)) for block in examples("sh")]
    with serving(data) as server:
        environment = os.environ | {
            "ID": campaign["id"],
            "TOKEN": campaign["seats"][1]["token"],
            "WARROOM_DATA": str(data),
            "PATH": f"{Path(WARROOM).parent}:{os.environ['PATH']}",
            "no_proxy": "*",
            "PYTHONPATH": str(ROOT / ".venv/examples"),
        }
        for script in filter(None, scripts):
            script = script.replace("bin/run", "warroom").replace("http://127.0.0.1:8000", server.url)
            done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, (script, done.stderr)
    assert {"lab.html", "club.warroom.json", "restored"} <= {path.name for path in tmp_path.iterdir()}
