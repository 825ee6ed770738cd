from sacre_desktop.rules.base.french import of


def test_de_is_elided_before_a_vowel_or_a_mute_h_only():
    names = ("Éloïse", "Héréclès", "Héloïse", "Harpie", "Borin", "Ysolde", "Yann")
    assert [of(name) for name in names] == [
        "d’Éloïse",
        "d’Héréclès",
        "d’Héloïse",
        "de Harpie",
        "de Borin",
        "d’Ysolde",
        "de Yann",
    ]
