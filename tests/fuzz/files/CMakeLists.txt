# These parsers take a path. They are linked to memory_file.c, and so never reach the disk.
orr_fuzzer(gltf USES bake)
orr_fuzzer(jwks USES backend)
orr_fuzzer(bot_script USES document link)
foreach(name gltf jwks bot_script)
  target_sources(fuzz_${name} PRIVATE memory_file.c)
  target_link_options(fuzz_${name} PRIVATE LINKER:--wrap=orr_file_read,--wrap=orr_file_exists)
endforeach()

target_link_options(fuzz_gltf PRIVATE LINKER:--wrap=orr_import_with_assimp)
target_sources(fuzz_bot_script PRIVATE ${PROJECT_SOURCE_DIR}/client/bots/script_file.c)
target_include_directories(fuzz_bot_script PRIVATE ${PROJECT_SOURCE_DIR}/client)
