#!/bin/sh
# embed.sh NAME FILE...: prints the C source of the list NAME, which holds the given files. See
# proto/documents/embedded.h.
set -eu
name=$1
shift

echo '#include "proto/documents/embedded.h"'
echo "const pf_embedded_file ${name}[] = {"
for file; do
    printf '{"%s", "\\"%s\\"", %s, (const unsigned char[]){\n' \
        "${file##*/}" "$(sha256sum <"$file" | cut -c 1-16)" "$(wc -c <"$file")"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0}},'
done
echo '{0}};'
