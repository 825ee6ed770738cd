"""The actions of Préparation."""

from sacre_desktop.gui.actions import Action, ActionTable

PREP = ActionTable("En préparation")
TABLES = (PREP,)

ENCOUNTERS = PREP.add(Action("Rencontres", key="Ctrl+R", palette="anywhere"))
BESTIARY = PREP.add(Action("Bestiaire", key="Ctrl+B", palette="anywhere"))
NEW_ENCOUNTER = PREP.add(Action("Nouvelle rencontre", key="Ctrl+Shift+N", icon="plus", palette="anywhere"))
NEW_CREATURE = PREP.add(Action("Nouvelle créature", key="Ctrl+Shift+N", icon="plus", palette="anywhere"))
ADD_FOES = PREP.add(Action("Ajouter des adversaires", key="+"))
SIMULATE = PREP.add(Action("Simuler", key="F9"))
START = PREP.add(Action("Lancer le combat", key="Ctrl+Return", other_keys=("Ctrl+Enter",)))
DUPLICATE = PREP.add(Action("Dupliquer", key="Ctrl+D", icon="copy"))
DELETE = PREP.add(Action("Supprimer", key="Del", icon="trash-2", help="Supprimer, dans la liste"))
SEARCH = PREP.add(Action("Chercher", key="Ctrl+F"))

ROLL_FOE = PREP.add(
    Action("Tirer un adversaire au sort", icon="dices", tip="Selon les règles de création", palette="anywhere")
)
FROM_CHARACTER = PREP.add(Action("Nouvelle créature d’après un personnage", icon="user", palette="anywhere"))
ADD_STARTERS = PREP.add(Action("Ajouter les créatures de départ", palette="anywhere"))
IMPORT = PREP.add(Action("Importer un tableur ou un export…", palette="anywhere"))
PASTE = PREP.add(Action("Coller des lignes…", key="Ctrl+V", help="Coller des lignes d’un tableur", palette="anywhere"))
