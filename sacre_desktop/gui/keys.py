"""The sheet of keys, on F1."""

from PySide6.QtWidgets import QGridLayout, QWidget

from sacre_desktop.gui.widgets import STRETCH, Card, Dialog, column, key_cap, label, row, scrolled

Section = tuple[str, tuple[tuple[str, str], ...]]
"""A title, then what each key does. Keys pressed one after the other are separated by commas."""

FIGHT: Section = (
    "En combat",
    (
        ("Attaquer, puis taper chaque dé", "A"),
        ("Tour suivant", "N"),
        ("Dégâts sur la sélection", "D, nombre, Entrée"),
        ("Directs, sans End ni PB", "D, nombre, Maj Entrée"),
        ("Soigner la sélection", "S, nombre, Entrée"),
        ("Poser un effet", "E, lettres, Entrée"),
        ("Rune ou capacité", "R, lettres, Entrée"),
        ("Relancer la rune Feu ou Froid", "F"),
        ("Ajouter cinq bandits", "+, 5 band, Entrée"),
        ("Action risquée", "J"),
        ("Lancer des dés", "L"),
        ("Écran joueurs", "V"),
        ("Terminer le combat", "T"),
    ),
)
SELECTION: Section = (
    "Sur la sélection",
    (
        ("En changer ; avec Maj, l’étendre", "↑ ↓"),
        ("Corriger", "C"),
        ("Stabiliser", "B"),
        ("Cacher ou révéler", "H"),
        ("Notes", "O"),
        ("Agir hors de son tour", "Maj A, Maj R"),
        ("Déplacer dans l’ordre", "Ctrl ↑ ↓"),
        ("Retirer du combat", "Suppr"),
        ("Tout le reste", "P"),
    ),
)
EXCHANGE: Section = (
    "Dans un échange",
    (
        ("Valider le dé ; à vide, l’appli le lance", "Entrée"),
        ("Revenir au dé précédent", "Retour arrière"),
        ("Autre cible (ou ↑ ↓)", "C"),
        ("Autre arme, dague lancée, sort", "W"),
        ("Modificateur du MJ", "M"),
        ("Sans riposte", "X"),
        ("Élément sur le coup", "L"),
        ("Abandonner", "Échap"),
        ("Chiffres en AZERTY", "& é \" ' ( - è _ ç à"),
    ),
)
SHEET: Section = (
    "Sur une fiche",
    (
        ("Comme en combat", "D, S, E, R, J, B"),
        ("Acheter à la boutique", "A"),
        ("Dans le groupe, ou non", "Espace"),
        ("Vers la fiche, vers la liste", "Entrée, Échap"),
        ("Onglet suivant", "Ctrl Tab"),
        ("Chercher", "Ctrl F"),
        ("Dupliquer", "Ctrl D"),
    ),
)
EVERYWHERE: Section = (
    "Partout",
    (
        ("Chercher une commande, une règle, un personnage", "Ctrl K"),
        ("Annuler", "Ctrl Z"),
        ("Rétablir (ou Ctrl Y)", "Ctrl Maj Z"),
        ("Imprimer ce que montre l’écran", "Ctrl P"),
        ("Personnages", "F5"),
        ("Combat", "F6"),
        ("Préparation", "F7"),
        ("Campagne", "F8"),
        ("Cette fiche", "F1"),
    ),
)
PREPARATION: Section = (
    "En préparation",
    (
        ("Rencontres, bestiaire", "Ctrl R, Ctrl B"),
        ("Nouvelle rencontre ou créature", "Ctrl Maj N"),
        ("Ajouter des adversaires", "+"),
        ("Simuler", "F9"),
        ("Lancer le combat", "Ctrl Entrée"),
        ("Dupliquer, supprimer", "Ctrl D, Suppr"),
        ("Coller des lignes d’un tableur", "Ctrl V"),
    ),
)
CREATION: Section = (
    "En créant un personnage",
    (
        ("Étape suivante", "Ctrl Entrée"),
        ("Étape précédente", "Alt ←"),
        ("Tirer tout le reste", "Ctrl R"),
        ("Fermer, en gardant l’ébauche", "Échap"),
    ),
)
COLUMNS = ((FIGHT, PREPARATION), (EXCHANGE, SELECTION), (EVERYWHERE, SHEET, CREATION))


def _card(section: Section) -> Card:
    title, lines = section
    grid = QGridLayout()
    grid.setColumnStretch(0, 1)
    grid.setVerticalSpacing(4)
    for index, (action, keys) in enumerate(lines):
        grid.addWidget(label(action, wrap=True), index, 0)
        grid.addLayout(row(STRETCH, *map(key_cap, keys.split(", ")), spacing=4), index, 1)
    return Card(grid, STRETCH, title=title)


def show_keys(parent: QWidget) -> None:
    sheet = row(*((column(*map(_card, sections)), 1) for sections in COLUMNS))
    dialog = Dialog(parent, "Les touches", scrolled(sheet), accept="Fermer", cancel="")
    dialog.resize(parent.size() * 0.94)
    dialog.open()
