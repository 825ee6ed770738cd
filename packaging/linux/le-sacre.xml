<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-le-sacre">
    <comment>Campagne du Sacre</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="le-sacre"/>
    <glob pattern="*.sacre"/>
  </mime-type>
</mime-info>
