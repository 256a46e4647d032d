if(ORRERY_CLIENT)
  orr_tests(logic USES logic playback rig)
  target_compile_definitions(test_logic PRIVATE DOCS="${PROJECT_SOURCE_DIR}/docs"
    WORLDS="${PROJECT_SOURCE_DIR}/server/worlds")
endif()
