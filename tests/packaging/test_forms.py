import compile_forms


def test_the_committed_forms_are_those_of_ui():
    committed = {path: path.read_text(encoding="utf-8") for path in compile_forms.FORMS.glob("[!_]*.py")}
    assert committed == compile_forms.all_compiled(), "Run packaging/compile_forms.py."
