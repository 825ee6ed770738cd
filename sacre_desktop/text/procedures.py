"""The rules that are in no table, in a few French sentences each, by title."""

FROM_THE_BOOK = {
    "Critique ou maladresse ?": (
        "Gagner avec un dé brut pair est un critique ; perdre avec un dé brut impair, une maladresse. "
        "Les malus ne changent pas la parité."
    ),
    "Shabakan": "Il ne peut pas être tué : seulement emprisonné, transféré ou contenu.",
}

AS_RULED = {
    "Un échange, pas à pas": (
        "1. Chacun lance le dé du combat et ajoute ses modificateurs. À égalité, rien ne se passe.\n"
        "2. Le vainqueur inflige l’écart, plus les dés de son arme et ses bonus.\n"
        "3. Un critique ajoute ses dés, puis multiplie.\n"
        "4. L’End absorbe, mais laisse toujours passer 1 point.\n"
        "5. Les PB jouent selon l’arbitrage de la campagne ; le reste ôte des PV.\n"
        "6. Le perdant encore conscient subit sa maladresse, s’il en a fait une."
    ),
    "Dégâts directs": "Une perte directe ôte des PV sans passer par l’End ni par les PB.",
    "Ordre du round": (
        "Il est fixé au début du round, de la plus haute Ini à la plus basse. À égalité, les héros d’abord, puis "
        "l’ordre d’arrivée. Un changement d’Ini compte au round suivant. Un arrivant joue dès ce round si sa place "
        "n’est pas encore passée."
    ),
    "Durée des effets": (
        "Un effet de N tours couvre N tours entiers de son porteur, et se décompte à la fin de chacun. "
        "Des effets différents s’additionnent ; de deux effets identiques, le plus long reste."
    ),
    "Saignement": (
        "À la fin de son tour, un combattant perd 1 PV s’il est gravement blessé, et 1 PV par effet qui le fait "
        "saigner. La perte est directe, et s’arrête à 0 PV."
    ),
    "Agonie et stabilisation": (
        "À 0 PV, 1d6 donne les tours qui restent à vivre. Un soin réveille et arrête le compte ; "
        "le MJ peut aussi déclarer l’état stable."
    ),
    "Surprise": "Un camp surpris n’attaque pas au premier round, mais se défend.",
    "Reddition et fuite": (
        "Qui se rend, fuit ou est fait prisonnier ne joue plus son tour, et peut revenir avec ses blessures."
    ),
    "Action risquée": (
        "Un jet avec ses modificateurs, contre le dé du MJ ou un nombre qu’il fixe, sans dégâts. "
        "Le MJ peut y ajouter une caractéristique."
    ),
    "Récupération et repos": (
        "Rien ne revient tout seul. La fin d’un combat propose de rendre PB et End ; un repos rend ce que le MJ coche."
    ),
    "Résurrection": (
        "Le MJ déclare le résultat.\n"
        "Réussite : 1 PV, et −1d10 durable sur la caractéristique que désigne 1d14 (un d20, relancé de 15 à 20).\n"
        "Échec : le personnage devient un PNJ, Zombie, Fantôme ou Monstre."
    ),
}
