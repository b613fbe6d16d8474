cmake_minimum_required(VERSION 3.25)
project(predicant VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)

# The layers, lowest first. A module may include only the modules that it lists.
predicant_module(ir LIBRARIES gmp fmt::fmt)
predicant_module(frontend USES ir)
include(cmake/Clang.cmake)
predicant_module(analysis USES ir)
predicant_module(spec USES ir frontend analysis)
predicant_module(transform USES ir analysis)
predicant_module(smt USES ir LIBRARIES z3 cadical)
predicant_module(bdd USES ir LIBRARIES buddy)
predicant_module(encode USES ir analysis smt)
predicant_module(check USES ir analysis smt bdd encode)
predicant_module(domains USES ir analysis transform smt bdd encode check)
predicant_module(engines USES ir analysis transform smt bdd encode check domains)
predicant_module(conditions USES ir spec smt encode check LIBRARIES nlohmann_json::nlohmann_json)
predicant_module(report USES ir analysis encode check LIBRARIES nlohmann_json::nlohmann_json)
predicant_module(cli USES ir frontend spec transform check engines conditions report LIBRARIES CLI11::CLI11 yaml-cpp)
set_source_files_properties(src/cli/command_line.cpp PROPERTIES COMPILE_DEFINITIONS PREDICANT_VERSION="${PROJECT_VERSION}")

add_executable(predicant src/main.cpp)
target_link_libraries(predicant PRIVATE predicant_cli)

enable_testing()
add_subdirectory(tests)
