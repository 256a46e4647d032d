#!/usr/bin/env bash
# Has MinGW check our own sources of the Windows client, from the root of the checkout. To be quick,
# it uses the portable headers of Debian's libraries, and links nothing.
# It needs the lint preset to have been configured.
set -euo pipefail

include=$(mktemp -d)
trap 'rm -rf "$include"' EXIT
for header in KHR cglm enet epoxy jansson.h jansson_config.h libdeflate.h sodium sodium.h \
    lua5.4 lua5.4-deb-multiarch.h stb uv uv.h yaml.h zstd.h zstd_errors.h; do
    for folder in /usr/include /usr/include/*-linux-gnu; do
        [[ ! -e $folder/$header ]] || ln -s "$folder/$header" "$include"
    done
done
cp -r /usr/include/SDL2 "$include"
printf '#include "SDL_platform.h"\n#include <stddef.h>\n#include <stdint.h>\n' >"$include/SDL2/SDL_config.h"
for list in "$PWD"/{{shared,client}/*,proto}/CMakeLists.txt; do
    ln -s "${list%/*}" "$include"
done

generated=(build/lint/client/*/) # for the shaders
find shared proto client -name '*.c' ! -name 'kernel_avx*' \
    ! -path shared/document/encoding.c \
    ! -path 'shared/webnet/*' ! -path 'client/bots/*' ! -path 'client/web/*' -print0 |
    xargs -0 -n 20 -P "$(nproc)" x86_64-w64-mingw32-gcc -std=gnu17 -fsyntax-only \
        -Wall -Wextra -Wshadow -Wno-psabi -Werror -mno-ms-bitfields -D__USE_MINGW_ANSI_STDIO -DORR_VERSION='""' \
        -isystem "$include" -isystem "$include/SDL2" -isystem "$include/stb" \
        -isystem "$include/lua5.4" -I shared/include \
        "${generated[@]/#/-I}"
