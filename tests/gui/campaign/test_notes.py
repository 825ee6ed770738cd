from sacre_desktop.gui.context import CAMPAIGN
from sacre_desktop.rules.campaign.notes import add_note, dated_notes, edit_note


def write(gm, date, title, text=""):
    gm.run(edit_note(gm.run(add_note(date)).made, title=title, text=text))


def texts(gm):
    return {note.title: note.text for note in dated_notes(gm.state)}


def test_a_note_is_written_dated_and_kept(gm):
    gm.go(CAMPAIGN, "notes")
    with gm.undoable(4):
        gm.click("Écrire la première note")
        gm.type("Le passeur ment.")
        gm.fill("Date de la note", "1/3/27")
        gm.fill("Titre de la note", "Le gué")
    (note,) = dated_notes(gm.state)
    assert (note.date, note.title, note.text) == ("2027-03-01", "Le gué", "Le passeur ment.")


def test_what_is_being_typed_goes_to_its_own_note(gm):
    write(gm, "2027-01-02", "Ancienne")
    write(gm, "2027-02-02", "Récente")
    gm.go(CAMPAIGN, "notes")
    gm.fill("Texte de la note", "pour la récente")
    gm.click("Ancienne")
    gm.fill("Texte de la note", "pour l’ancienne")
    gm.restart()
    assert texts(gm) == {"Récente": "pour la récente", "Ancienne": "pour l’ancienne"}


def test_a_day_that_does_not_exist_is_refused(gm):
    write(gm, "2027-01-02", "Gué")
    gm.go(CAMPAIGN, "notes")
    field = gm.fill("Date de la note", "31/02/2027")
    gm.press("Enter")
    assert "n’est pas une date" in gm.notice and field.text() == "02/01/2027"


def test_a_note_is_searched_for_and_deleted(gm):
    write(gm, "2027-01-02", "Forge", "Une épée attend Borin.")
    write(gm, "2027-02-02", "Gué")
    gm.go(CAMPAIGN, "notes")
    gm.fill("Chercher dans les notes", "epee")
    assert "Gué" not in gm.text().splitlines()
    with gm.undoable():
        gm.click("Supprimer la note")
    assert list(texts(gm)) == ["Gué"]


def test_the_palette_opens_a_note(gm):
    write(gm, "2027-01-02", "Forge", "Une épée attend Borin.")
    write(gm, "2027-02-02", "Gué")
    gm.press("Ctrl+K")
    gm.enter("note forge")
    assert gm.focus.toPlainText() == "Une épée attend Borin."
