#!/bin/sh
# Finder runs this on a double-click, whereas it opens main.py in an editor.
cd "$(dirname "$0")" || exit
# Apple's own python3 is too old, so look where python.org and Homebrew put theirs too.
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" main.py "$@"
  fi
done
echo "Noughts & Neurons needs Python 3.11 or later. Get it from https://www.python.org/downloads/" >&2
exit 1
