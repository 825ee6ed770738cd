import pytest

from sacre_desktop.text.search import SearchedText, find, found_words

PAGE = SearchedText(
    "Le gué",
    "Page",
    "# Le gué\nUne épée rouillée.\n\nAu fond de l’eau, sous la troisième pierre, l’ŒIL du géant et son Épée.",
    1,
)


@pytest.mark.parametrize(
    ("query", "line", "word"),
    [
        ("EPEE", "Une épée rouillée.", "épée"),
        ("oeil", "… l’eau, sous la troisième pierre, l’ŒIL du géant et son Épée.", "ŒIL"),
        ("epee geant", "… la troisième pierre, l’ŒIL du géant et son Épée.", "géant"),
        ("l'eau", "Au fond de l’eau, sous la troisième pierre, l’ŒIL du géant et son Épée.", "eau"),
    ],
)
def test_a_word_is_found_without_accents_or_case_with_the_line_around_it(query, line, word):
    assert [(hit.line, hit.word) for hit in find([PAGE], query)] == [(line, word)]


@pytest.mark.parametrize("query", ["ep", "ouillee", "epee dragon", "(((", ".*."])
def test_two_letters_the_middle_of_a_word_a_missing_word_and_bare_signs_find_nothing(query):
    assert not list(find([PAGE], query))


def test_the_found_words_are_marked_as_written():
    assert [piece for piece, found in found_words("L’Épée, les épées, la poupée", "epee") if found] == ["Épée", "épées"]
