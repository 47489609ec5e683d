add_library(plateau_ui STATIC)
plateau_sources(plateau_ui
    LIGHT widgets+session+charts+item+import+dialogs+stream+labeling+review+details+report+lab+window
    PRECOMPILE <QAction> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QPainter> <QPushButton>)
set_target_properties(plateau_ui PROPERTIES AUTOMOC ON)
target_link_libraries(plateau_ui PUBLIC plateau_storage Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg Qt6Keychain::Qt6Keychain)
qt_add_resources(plateau_ui icons PREFIX / BASE ../resources FILES ../resources/icons/plateau.svg)
file(GLOB manual CONFIGURE_DEPENDS ../docs/*.md ../docs/measurements/*.md ../docs/images/*.png)
qt_add_resources(plateau_ui manual PREFIX / BASE .. FILES ${manual})
