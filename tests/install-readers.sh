#!/bin/sh
# Installs the two programs that the tests read our output with, if they are missing: poppler and Chromium.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

apt_install() {
    as_root=""
    [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Installing $1, which the tests need."
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

if ! has pdftotext; then
    if has apt-get; then
        apt_install poppler-utils
    elif has brew; then
        brew install poppler
    else
        echo "The tests need pdftotext. Install your system's poppler package." >&2
        exit 1
    fi
fi

if [ -z "${PRINTPLAY_BROWSER:-}" ] && ! has chromium && ! has google-chrome; then
    if grep -qs '^ID=debian' /etc/os-release; then
        apt_install chromium
    else
        .venv/bin/playwright install chromium
    fi
fi
