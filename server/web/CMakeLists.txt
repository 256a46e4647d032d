orr_library(web USES admin base net webnet PACKAGES libdeflate libenet libmicrohttpd libsodium libuv)
target_compile_definitions(orr_web PRIVATE ORRERY_WEB_FROM_BIN="${ORRERY_DATA_FROM_BIN}/web")
# The browser client, if `./dev web` has built it.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/build/web DESTINATION ${CMAKE_INSTALL_DATADIR}/orrery OPTIONAL)
