from sacre_desktop.rules.base.french import of


def test_de_is_elided_before_a_vowel_or_a_mute_h_only():
    elided, whole = ("Éloïse", "Héréclès", "Héloïse", "Ysolde"), ("Harpie", "Borin", "Yann")
    assert [of(name) for name in elided] == [f"d’{name}" for name in elided]
    assert [of(name) for name in whole] == [f"de {name}" for name in whole]
