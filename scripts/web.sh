#!/usr/bin/env bash
# Checks the web page's source. The page has no build step; its tests are the http_* suites.
#
#   scripts/web.sh lint      ESLint, and TypeScript on the JSDoc types
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "$0")")")
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

[[ $* == lint ]] || fail "usage: scripts/web.sh lint"
need "${web_packages[@]}"
cd "$root/clients/web"
# A Node.js that is not Debian's own does not look where Debian keeps ESLint's modules.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
status=0
eslint --format unix --max-warnings 0 . || status=1
tsc --project tsconfig.json || status=1
exit "$status"
