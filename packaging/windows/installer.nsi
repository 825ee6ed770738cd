; A per-user installer: no administrator, and nothing outside the user's own folders and registry.
; packaging/installers.py defines TARGET, VERSION, BUNDLE, ICON, SIDE_PICTURE and OUT.

Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Le Sacre"
Caption "Installation du Sacre"
UninstallCaption "Désinstallation du Sacre"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Le Sacre"
BrandingText "Le Sacre ${VERSION}"

!define APP "$INSTDIR\Le Sacre.exe"
!define SHORTCUT "$SMPROGRAMS\Le Sacre.lnk"
!define CLASSES "Software\Classes"
!define FILE_TYPE "LeSacre.Campagne"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\LeSacre"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "Le Sacre ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "Fiches de personnage et suivi de combat.$\n$\n\
    L’appli s’installe pour vous seul, sans droits d’administrateur, et n’utilise jamais le réseau.$\n$\n\
    Si une version précédente est là, elle est remplacée. Vos campagnes ne changent pas."
!define MUI_FINISHPAGE_TITLE "Le Sacre est installé"
!define MUI_FINISHPAGE_TEXT "Vous le trouverez dans le menu Démarrer.$\n$\n\
    Vos campagnes seront dans le dossier « Le Sacre » de vos Documents."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Ouvrir Le Sacre"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Le Sacre va être retiré de cet ordinateur. Vos campagnes et leurs sauvegardes restent."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE French

; By name, and never the whole folder: the user may have saved a campaign in it.
!macro RemoveProgram
    ; A running program cannot be deleted.
    ${Do}
        Delete "${APP}"
        Delete "$INSTDIR\sacre.exe"
        ${IfNot} ${FileExists} "${APP}"
        ${AndIfNot} ${FileExists} "$INSTDIR\sacre.exe"
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Le Sacre est ouvert. Fermez-le, puis réessayez." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "${SHORTCUT}" "${APP}"

    WriteRegStr HKCU "${CLASSES}\.sacre" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Campagne du Sacre"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${APP},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${APP}" "%1"'
    ${RefreshShellIcons}

    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegStr HKCU "${UNINSTALL}" DisplayName "Le Sacre"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${APP}"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${CLASSES}\.sacre"
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL}"
    ${RefreshShellIcons}
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
