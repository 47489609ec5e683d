; Installs for one user, so it needs no administrator. scripts/package defines VERSION, FILES, ICON and OUT, and writes
; REMOVALS, which names each installed file: whatever else is in the folder is the user's, and stays.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Plateau ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Plateau"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Plateau"
!define TYPE "Software\Classes\Plateau.Project"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\plateau.exe"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!include MUI2.nsh
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro AnnounceFileTypes
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Plateau.lnk" "$INSTDIR\plateau.exe"

    WriteRegStr HKCU "Software\Classes\.plateau" "" Plateau.Project
    WriteRegStr HKCU "${TYPE}" "" "Plateau project"
    WriteRegStr HKCU "${TYPE}\DefaultIcon" "" "$INSTDIR\plateau.exe,0"
    WriteRegStr HKCU "${TYPE}\shell\open\command" "" '"$INSTDIR\plateau.exe" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${ENTRY}" DisplayName Plateau
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\plateau.exe"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
    Delete "$INSTDIR\uninstall.exe"
    !include "${REMOVALS}"
    Delete "$SMPROGRAMS\Plateau.lnk"
    DeleteRegKey HKCU "Software\Classes\.plateau"
    DeleteRegKey HKCU "${TYPE}"
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro AnnounceFileTypes
SectionEnd
