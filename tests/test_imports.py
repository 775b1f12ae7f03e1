"""No module imports itself by way of others, not even from inside a function or for types alone."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "tracker"


def imports_of(path, modules):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import, which this check cannot follow"
            for alias in node.names:
                yield whole if (whole := f"{node.module}.{alias.name}") in modules else node.module


def circle_in(package):
    modules = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }
    try:
        TopologicalSorter({name: set(imports_of(path, modules)) for name, path in modules.items()}).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_there_is_no_import_circle():
    circle = circle_in(PACKAGE)
    assert not circle, " imports ".join(circle)


@pytest.mark.parametrize("back", ["from loop import a", "import loop.a", "from loop.a import thing"])
def test_a_circle_through_a_function_would_be_found(tmp_path, back):
    (package := tmp_path / "loop").mkdir()
    (package / "a.py").write_text("from loop import b")
    (package / "b.py").write_text(f"def later():\n    {back}")
    assert set(circle_in(package)) == {"loop.a", "loop.b"}
