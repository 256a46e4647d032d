# Only the C half is built here. A game's own build compiles api/, which server/starter gives it.
orr_library(csharp USES kernel)
target_link_libraries(orr_csharp PRIVATE ${CMAKE_DL_LIBS})
