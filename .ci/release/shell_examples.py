"""Run the shell examples of the manual in the current folder, with the `dlxs` on the PATH.

A command in a `console` block must print what the page shows. One in an `sh` or `bash` block must
succeed, and print what its comment shows, where `...` stands for the rest.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# These build, install, test or benchmark the checkout.
SKIPPED = ("cargo ", "pip ", ".ci/", "benches/")
# Commands that are meant to end with another code than 0, by a part of their text.
EXIT_CODES = {
    "--solver 'python3 solver.py'": 1,
    "dlxs verify three.txt answers.txt": 1,
    "--solver 'qqwing": 1,
    "--entries ..1": 1,
    "| cadical": 10,
}
SLURM = {"SLURM_ARRAY_TASK_ID": "1", "SLURM_CPUS_PER_TASK": "2"}

BLOCK = re.compile(r"^```(console|sh|bash)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\w.*<<'EOF'\n(?s:.*?)^EOF$|^[^#\n](?:.*\\\n)*.*", re.MULTILINE)


def examples(page: Path) -> Iterator[tuple[str, str, bool]]:
    """Each command, what it is shown to print, and whether it stands in a console."""
    for language, block in BLOCK.findall(page.read_text()):
        if language == "console":
            for step in f"\n{block}".split("\n$ ")[1:]:
                command, _, shown = step.partition("\n")
                yield command, shown.strip(), True
        else:
            for line in COMMAND.findall(block):
                command, _, shown = line.partition("  # ")
                if not command.startswith(SKIPPED):
                    yield command, shown, False


def works(command: str, shown: str, is_console: bool, folder: str) -> bool:
    shell = ["bash", "-o", "pipefail", "-c", command]
    if "--watch" in command:  # It needs a terminal.
        shell = ["script", "--quiet", "--return", "--command", shlex.join(shell), os.devnull]
    run = subprocess.run(
        shell,
        cwd=folder,
        env=os.environ | SLURM,
        input="",
        capture_output=True,
        text=True,
        timeout=300,
    )
    if is_console:
        is_right = (run.stdout + run.stderr).strip() == shown
    else:
        code = next((code for part, code in EXIT_CODES.items() if part in command), 0)
        pattern = re.escape(shown or " ...").replace(re.escape(" ..."), "(?s:.*)")
        is_right = run.returncode == code and bool(re.fullmatch(pattern, run.stdout.strip()))
    if not is_right:
        print(f"FAILED: {command}\nexit code {run.returncode}\n{run.stdout:.500}{run.stderr:.500}")
    return is_right


results = []
for page in [Path("README.md"), *sorted(Path("docs").glob("*.md"))]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ["examples", "puzzles", "tests"]:
            Path(folder, name).symlink_to(Path(name).resolve())
        results += [works(*example, folder) for example in examples(page)]
print(f"{sum(results)} of {len(results)} shell examples work")
sys.exit(not results or not all(results))
