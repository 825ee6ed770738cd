"""Every table of actions, for the palette and F1."""

from sacre_desktop.gui import window_actions
from sacre_desktop.gui.campaign import actions as campaign
from sacre_desktop.gui.context import CAMPAIGN, CHARACTERS, FIGHT, PREP
from sacre_desktop.gui.fight import actions as fight
from sacre_desktop.gui.prep import actions as prep
from sacre_desktop.gui.sheet import actions as sheet
from sacre_desktop.gui.wizard import actions as wizard

BY_SCREEN = {FIGHT: fight.TABLES, CHARACTERS: sheet.TABLES, PREP: prep.TABLES, CAMPAIGN: campaign.TABLES}
ALL = (window_actions.TABLE, *(table for tables in BY_SCREEN.values() for table in tables), *wizard.TABLES)
