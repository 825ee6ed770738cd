import ast
import re
from pathlib import Path

import sacre_desktop

BREAKABLE = re.compile(r"« | »|[^\W\d_] [:;?!](?= |$)")
NOT_FRENCH = ("migrations.py", "typesetting.py")


def test_no_line_can_break_before_french_punctuation():
    faults = []
    for path in Path(sacre_desktop.__file__).parent.rglob("*.py"):
        nodes = [] if path.name in NOT_FRENCH else list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = (node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
        faults += [f"{path.name}:{node.lineno}" for node in texts if BREAKABLE.search(str(node.value))]
    assert faults == []
