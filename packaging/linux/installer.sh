#!/bin/sh
# Adds this folder's app to the user's menu and ties it to .sacre files. With --retirer, takes both back.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/le-sacre.desktop
type=$data/mime/packages/le-sacre.xml
icon=$data/icons/hicolor/scalable/apps/le-sacre.svg
mkdir -p "$(dirname "$entry")" "$(dirname "$type")" "$(dirname "$icon")"

if [ "${1:-}" = --retirer ]; then
    rm -f "$entry" "$type" "$icon"
    echo "Le Sacre est retiré du menu. Vos campagnes sont intactes."
else
    # A desktop entry unescapes its Exec line twice, and reads % as a field code.
    program=$(printf '%s' "$here/sacre" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    { grep -v '^Exec=' "$here/le-sacre.desktop"; printf 'Exec=env "%s" %%f\n' "$program"; } > "$entry"
    cp "$here/le-sacre.xml" "$type"
    cp "$here/le-sacre.svg" "$icon"
    echo "Le Sacre est dans le menu, et ouvre les fichiers .sacre. Si vous déplacez ce dossier, relancez ce script."
fi
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime" 2> /dev/null; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
