"""The name of a creature or a thing inside a sentence: « quatre bandits », « une dague », « le chef bandit ».

A name carries no gender, and may be someone's own. So it takes an article only if it opens on a noun listed here.
"""

import re

from sacre_desktop.rules.base.french import NUMBER_WORDS, elides, thousands, times

_MASCULINE = """
    aigle archer assassin bandit barbare basilic brigand capitaine cavalier centaure cerf chaman champion chasseur chef
    cheval chevalier chien corbeau crapaud cultiste cyclope démon diablotin dragon druide éclaireur élémentaire esprit
    fantôme garde gardien géant gnoll gobelin golem griffon guerrier hippogriffe homme kobold kraken lézard lion loup
    loup-garou mage magicien marchand marin mercenaire minotaure moine monstre mort-vivant nécromancien ogre orc orque
    ours paysan pillard pirate prêtre rat revenant sanglier scorpion sergent serpent soldat sorcier spectre squelette
    tigre troll vampire ver voleur zombie
    anneau arc bâton bijou bouclier bracelet cachet cadran calice casque coffre coffret collier cor couteau dé diadème
    diamant échiquier éclat élixir feu filet gourdin grimoire hameçon jeu journal lingot livre manteau marteau masque
    médaillon miroir œuf parchemin peigne pendentif philtre plan poignard pot rouleau rubis sablier sabre sac sceau
    sceptre sifflet talisman titre traité
"""
_FEMININE = """
    araignée archère bête chauve-souris chimère créature dryade gargouille géante goule guerrière harpie hydre hyène
    invocatrice liche louve magicienne manticore momie ogresse ombre panthère prêtresse sentinelle sirène sorcière
    vipère voleuse vouivre
    amulette arbalète armure bague baguette boîte bombe bourse broche cape carte clé clef copie corde cotte coupe
    couronne dague dent eau écaille enclume épée fiole flèche flûte fourrure fronde gemme hache hallebarde harpe idole
    lame lampe lance lanterne lettre liste longue-vue masse massue mèche médaille paire peau perle pierre pipe potion
    ration reconnaissance relique selle statuette torche trousse
"""
_IS_FEMININE = dict.fromkeys(_MASCULINE.split(), False) | dict.fromkeys(_FEMININE.split(), True)
_COMPLEMENT = re.compile(
    r" (?:(?:de|du|des|à|au|aux|en|sans|avec|pour|par|sur|dans|comme|qui|que|jamais|toujours) |d[’'])"
)
_REMARK = re.compile(r" [(+0-9]")
"""Opens the end of « Corde 20 m », « Dague +1 » or « Garde (nuit) »."""
_PLAIN_WORDS = re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*")


def spoken_count(name: str, count: int) -> str:
    """« Une dague », « quatre épées courtes », in lower case. A name that is less plain stays: « Excalibur × 2 »."""
    if count > 1:
        several = plural(name)
        return f"{NUMBER_WORDS.get(count) or thousands(count)} {several}" if several else times(name, count)
    words, _ = _split(name)
    if words and words[0] in _IS_FEMININE:
        return f"{'une' if _IS_FEMININE[words[0]] else 'un'} {_lowered(name)}"
    return f"des {_lowered(name)}" if words and words[0].removesuffix("s") in _IS_FEMININE else name


def definite(name: str, count: int) -> str:
    """« L’ogre », « les bandits », in lower case: all of those who have just been named."""
    if count > 1:
        several = plural(name)
        return f"les {several}" if several else times(name, count)
    words, _ = _split(name)
    if not words or words[0] not in _IS_FEMININE:
        return name
    return ("l’" if elides(name) else "la " if _IS_FEMININE[words[0]] else "le ") + _lowered(name)


def plural(name: str) -> str:
    """« Loups des neiges », in lower case; or nothing for a name that does not read as a common noun."""
    words, rest = _split(name)
    return " ".join("-".join(map(_plural, word.split("-"))) for word in words) + rest if words else ""


def _split(name: str) -> tuple[list[str], str]:
    """Returns the words that agree in number, in lower case, and the rest of the name. A proper name has none."""
    first, *_ = _lowered(name).split(" ")
    known = first in _IS_FEMININE
    head = _COMPLEMENT.split(_REMARK.split(name, maxsplit=1)[0] if known else name, maxsplit=1)[0]
    others = head.split(" ")[1:]
    plain = _PLAIN_WORDS.fullmatch(head.replace("-", " ", first.count("-") * known))
    if not plain or any(not word.islower() or word in ("le", "la", "les") for word in others):
        return [], name
    return [first.lower(), *others], name[len(head) :]


def _lowered(name: str) -> str:
    return name[:1].lower() + name[1:]


def _plural(word: str) -> str:
    if word.endswith(("s", "x", "z")):
        return word
    if word.endswith("al") and word != "chacal":
        return f"{word[:-2]}aux"
    return word + ("x" if word.endswith(("au", "eu", "hibou", "bijou", "caillou")) and word != "bleu" else "s")
