add_executable(plateau-cli)
plateau_sources(plateau-cli LIGHT . PRECOMPILE <QJsonArray> <QJsonObject> <QStringList>)
target_link_libraries(plateau-cli PRIVATE plateau_storage ICU::uc)
