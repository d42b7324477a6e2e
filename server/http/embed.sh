#!/bin/sh
# Prints the C source of `pf_page_files`, which holds the given files. See page.h.
set -eu

echo '#include "server/http/page.h"'
echo 'const pf_page_file pf_page_files[] = {'
for file; do
    printf '{"%s", "\\"%s\\"", %s, (const unsigned char[]){\n' \
        "${file##*/}" "$(sha256sum <"$file" | cut -c 1-16)" "$(wc -c <"$file")"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
