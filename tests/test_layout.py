"""The tree stays plain to read, and the docs name files that exist."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCE = [
    path
    for top in ("controller", "display", "hardware", "firmware")
    for path in (ROOT / top).rglob("*.py")
]


def test_no_folder_has_more_than_15_modules():
    modules = Counter(path.parent for path in (*SOURCE, *ROOT.glob("tests/*/*.py")))
    assert [folder for folder, count in modules.items() if count > 15] == []


def test_no_two_classes_have_one_name():
    nodes = (node for path in SOURCE for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_module_that_the_docs_name_exists():
    modules = [path.as_posix() for path in (*SOURCE, *ROOT.glob("tests/*/*.py"))]
    text = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    named = set(re.findall(r"[` ]((?:\w+/)+\w+\.py)\b", text))
    assert len(named) > 20
    assert [name for name in named if not any(m.endswith(f"/{name}") for m in modules)] == []
