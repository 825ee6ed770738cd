@echo off
rem Adds this folder's app to the Start menu and ties it to .sacre files. With --retirer, takes both back.
chcp 65001 > nul
set "SACRE_APP=%~dp0Le Sacre.exe"
set "SACRE_LINK=%APPDATA%\Microsoft\Windows\Start Menu\Programs\Le Sacre.lnk"
set "CLASSES=HKCU\Software\Classes"
if "%~1"=="--retirer" goto remove

reg add "%CLASSES%\.sacre" /ve /d LeSacre.Campagne /f > nul
reg add "%CLASSES%\LeSacre.Campagne" /ve /d "Campagne du Sacre" /f > nul
reg add "%CLASSES%\LeSacre.Campagne\DefaultIcon" /ve /d "%SACRE_APP%,0" /f > nul
reg add "%CLASSES%\LeSacre.Campagne\shell\open\command" /ve /d "\"%SACRE_APP%\" \"%%1\"" /f > nul
powershell -NoProfile -Command "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:SACRE_LINK); $link.TargetPath = $env:SACRE_APP; $link.Save()"
echo Le Sacre est dans le menu Démarrer, et ouvre les fichiers .sacre.
pause
exit /b

:remove
reg delete "%CLASSES%\.sacre" /f > nul
reg delete "%CLASSES%\LeSacre.Campagne" /f > nul
del "%SACRE_LINK%"
echo Le Sacre est retiré du menu. Vos campagnes sont intactes.
