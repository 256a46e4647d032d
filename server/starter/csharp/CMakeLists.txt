# The starter in C#, which `orreryctl new` copies whole. It has the Lua starter's world and tests.
# In its folder `orrery` are the sources of the API and of the client binding, laid out as they are
# here, so that building Orrery needs no .NET and building a game needs no Orrery.
cmake_path(SET game NORMALIZE ${starter}/../csharp)
file(READ ../world.yaml world)
string(REPLACE "logic: game.lua" "logic: [bin/Rules.dll] # which `dotnet build` makes" world "${world}")
file(CONFIGURE OUTPUT world.yaml CONTENT "@world@" @ONLY)

function(orr_add_to_game source name)
  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  set(sources ${sources} ${source} PARENT_SCOPE)
  set(copies ${copies} COMMAND ${CMAKE_COMMAND} -E copy ${source} ${game}/${name} PARENT_SCOPE)
endfunction()

foreach(file IN ITEMS Rules.cs Rules.csproj Dockerfile compose.override.yaml)
  orr_add_to_game(${file} ${file})
endforeach()
orr_add_to_game(gitignore .gitignore)
orr_add_to_game(../tests/hill.lua tests/hill.lua)
orr_add_to_game(${CMAKE_CURRENT_BINARY_DIR}/world.yaml world.yaml)

set(patterns shared/csharp/* shared/include/*.h server/csharp/api/* server/csharp/bridge.h client/csharp/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(FILTER files EXCLUDE REGEX "/(bin|obj)/")
foreach(file IN LISTS files)
  orr_add_to_game(${PROJECT_SOURCE_DIR}/${file} orrery/${file})
endforeach()

add_custom_command(OUTPUT ${game}/world.yaml DEPENDS ${sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${game} ${copies} COMMENT "Copying the starter in C#")
add_custom_target(csharp_starter DEPENDS ${game}/world.yaml)
add_dependencies(orreryctl csharp_starter)
install(DIRECTORY ${game} DESTINATION ${CMAKE_INSTALL_DATADIR}/orrery)
