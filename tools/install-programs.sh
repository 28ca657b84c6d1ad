#!/usr/bin/env bash
# Installs the programs that the tests run, where they are missing.
set -euo pipefail
PATH=$PATH:/usr/sbin

missing=()
want() { # the package, then the commands that would do
  local package=$1
  shift
  for name in "$@"; do command -v "$name" >/dev/null && return; done
  missing+=("$package")
}
want redis-server redis-server valkey-server
want chromium chromium chromium-browser google-chrome
want caddy caddy
want nginx nginx
want openssl openssl
if command -v apt-get >/dev/null; then
  # Elsewhere these are left to the user, and their tests are skipped.
  want firefox-esr firefox-esr firefox
  want webkit2gtk-driver WebKitWebDriver
  want xvfb Xvfb
  # Without this the full Chromium runs every test, only more slowly.
  want chromium-headless-shell chromium-headless-shell
  # The tests measure layouts, and the only font of a bare system is wider than any phone's.
  fc-list 'Liberation Sans' 2>/dev/null | grep . >/dev/null || missing+=(fonts-liberation)
fi
[ ${#missing[@]} -gt 0 ] || exit 0

echo "Installing ${missing[*]}"
if command -v apt-get >/dev/null; then
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -q &&
    "${as_root[@]}" apt-get install -qy --no-install-recommends "${missing[@]}" && exit 0
elif command -v brew >/dev/null; then
  brew install "${missing[@]/redis-server/redis}" && exit 0
fi
echo "Could not install ${missing[*]}. Tests that need them are skipped, or under CI fail." >&2
[ -z "${CI:-}" ]
