from sacre_desktop.rules.base.french import agreed, of


def test_de_is_elided_before_a_vowel_or_a_mute_h_only():
    names = ("Éloïse", "Héréclès", "Héloïse", "Harpie", "Borin")
    assert [of(name) for name in names] == ["d’Éloïse", "d’Héréclès", "d’Héloïse", "de Harpie", "de Borin"]


def test_a_participle_agrees_with_the_thing():
    expected = {
        "Épée longue": "brisée",
        "Dague": "brisée",
        "La Faux d’Ulric": "brisée",
        "Arc long": "brisé",
        "Marteau de guerre": "brisé",
        "Sabre": "brisé",
        "Coutelas": "brisé",
        "Griffes": "brisées",
        "Crocs": "brisés",
    }
    assert {name: agreed(name, "brisé") for name in expected} == expected
