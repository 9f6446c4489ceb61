#!/bin/sh
# Stands in for the assembler, to pass the compiler's output through sites.awk. GCC pipes it, and Clang names a file.
assembler=$("${COLLECT_GCC:-cc}" -print-prog-name=as)
rewrite() { awk -v main="$(cat "${0%/*}/main-name")" -f "${0%/*}/sites.awk" "$@"; }
for last; do :; done
case $last in
  *.s) rewrite "$last" >"$last.traced" && mv "$last.traced" "$last" && exec "$assembler" "$@" ;;
  *) rewrite | "$assembler" "$@" ;;
esac
