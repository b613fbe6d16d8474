find_package(GTest REQUIRED)

# tests/unit/MODULE/*.cpp become one program, MODULE_tests, which sees that module and those below it.
foreach(module ir frontend spec analysis transform smt bdd encode check domains engines report)
  file(GLOB sources CONFIGURE_DEPENDS unit/${module}/*.cpp)
  if(sources)
    add_executable(${module}_tests ${sources})
    target_include_directories(${module}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${module}_tests PRIVATE predicant_${module} GTest::gtest_main)
    add_test(NAME unit.${module} COMMAND ${module}_tests)
  endif()
endforeach()
