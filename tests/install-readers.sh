#!/bin/sh
# Installs what the tests read our output with, and the public data that they try, if it is missing.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

debian="" brew=""
# The program or file that shows it to be there, its Debian package, and its Homebrew one.
need() { has "$1" || [ -e "$1" ] || { debian="$debian $2"; brew="$brew ${3:-}"; }; }

need pdftotext poppler-utils poppler
need gs ghostscript ghostscript
need mutool mupdf-tools mupdf-tools
need qpdf qpdf qpdf
need rsvg-convert librsvg2-bin librsvg
need jpegtran libjpeg-turbo-progs jpeg-turbo
need npm npm node
has firefox || need firefox-esr firefox-esr
need /usr/share/unicode/BidiTest.txt unicode-data
need /usr/share/fonts/truetype/noto/NotoNastaliqUrdu-Regular.ttf fonts-noto-core

if [ -z "${PRINTPLAY_BROWSER:-}" ] && ! has chromium && ! has google-chrome; then
    if grep -qs '^ID=debian' /etc/os-release; then
        debian="$debian chromium"
    else
        .venv/bin/playwright install chromium
    fi
fi

[ -n "$debian" ] || exit 0
if has apt-get; then
    as_root=""
    [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Installing what the tests need:$debian"
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $debian >/dev/null
elif has brew; then
    [ -z "$(echo $brew)" ] || brew install $brew
else
    echo "The tests need your system's equivalents of these Debian packages:$debian" >&2
    exit 1
fi
