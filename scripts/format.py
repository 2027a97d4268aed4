"""Format the Python, the templates and the styles. With --check, only report."""

import subprocess
import sys
from pathlib import Path

import cssbeautifier

ROOT = Path(__file__).resolve().parent.parent
CSS = {"indent_size": 2, "end_with_newline": True, "space_around_combinator": True}
LONGEST_LINE = 160  # in a template: djLint cannot break a line between two inline elements


def run(*command):
    return subprocess.call([sys.executable, "-m", *command], cwd=ROOT) == 0


def styles(check):
    untidy = []
    for path in sorted((ROOT / "pinochle_site" / "static").rglob("*.css")):
        text = path.read_text("utf-8")
        if (tidy := cssbeautifier.beautify(text, CSS)) != text:
            untidy.append(f"{path.relative_to(ROOT)} needs formatting")
            if not check:
                path.write_text(tidy, "utf-8", newline="\n")
    return untidy if check else []


def long_lines():
    return [
        f"{path.relative_to(ROOT)}:{number} is longer than {LONGEST_LINE} characters"
        for path in sorted((ROOT / "templates").rglob("*.html"))
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]


def main():
    check = "--check" in sys.argv
    tidy = run("ruff", "format", *(["--check"] if check else []))
    # djLint's status also reports a file that it has just mended.
    mode = "--check" if check else "--reformat"
    tidy &= run("djlint", "templates", "--extend-exclude=felt", mode) or not check
    tidy &= run("djlint", "templates/game/felt", "--profile=jinja", mode) or not check
    if (problems := styles(check) + long_lines()) or not tidy:
        sys.exit("\n".join([*problems, "Run: python scripts/format.py"]))


if __name__ == "__main__":
    main()
