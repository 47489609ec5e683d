# The learning layer has no Qt, so that any C++ program can link it.
add_library(plateau_learning STATIC)
plateau_sources(plateau_learning
    FOLDERS models features+data+analysis+simd
            loop+base+labels+task+samplers+criteria+goals+learner+stream+experiment
    PRECOMPILE <Eigen/Core> <Eigen/SparseCore>)
target_link_libraries(plateau_learning PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads PRIVATE ICU::uc hwy::hwy)
target_include_directories(plateau_learning INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(plateau_learning SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
# Highway compiles each of these once for each instruction set, by having it include itself. More sets than
# these would only lengthen the build.
file(GLOB simd_sources CONFIGURE_DEPENDS simd/*.cpp models/Scoring.cpp)
set_source_files_properties(${simd_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
    COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR)")
if(PLATEAU_QUICK_REBUILDS)
    target_compile_options(plateau_learning PRIVATE -O2)
endif()

add_library(plateau_storage STATIC)
plateau_sources(plateau_storage FOLDERS io+encoders LIGHT project+lab+wording
    PRECOMPILE <QCoreApplication> <QFile> <QJsonObject>)
target_link_libraries(plateau_storage PUBLIC plateau_learning Qt6::Core Qt6::Gui PRIVATE SQLite::SQLite3)
target_link_libraries(plateau_storage PRIVATE simdjson::simdjson Qt6::Network ${SENTENCEPIECE_LIBRARY})
target_link_libraries(plateau_storage PRIVATE ICU::uc ICU::i18n ZLIB::ZLIB)
target_link_libraries(plateau_storage PRIVATE PkgConfig::libzip PkgConfig::readers ${READSTAT_LIBRARY} ${XLSXWRITER_LIBRARY})
if(WIN32)
    # The macros of windows.h must reach no other file.
    set_source_files_properties(io/system/Windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

qt6_add_resources(sample_resources ${PROJECT_SOURCE_DIR}/resources/samples/samples.qrc)
target_sources(plateau_storage PRIVATE ${sample_resources})
