#!/bin/sh
# Makes the desktop notice the installed MIME types, launcher and icons. A packager's DESTDIR build
# leaves that to the package manager, and a missing tool is no reason for an install to fail.
[ -n "${DESTDIR:-}" ] && exit 0
cd "$MESON_INSTALL_PREFIX" && cd "$1" || exit 1

run() {
    if command -v "$1" >/dev/null; then "$@"; fi
}

run update-mime-database mime
run update-desktop-database -q applications
run gtk4-update-icon-cache -qtf icons/hicolor
run glib-compile-schemas glib-2.0/schemas
