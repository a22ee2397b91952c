#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. It writes only to env/, beside source/.
set -euo pipefail
umask 022 # students' code runs as another user, who must be able to read Python

root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
version=$(cat "$root/source/python-version")

if ! python3 -m pip --version > /dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
fi

# The image's own Python may be too old, so take the instructor's version from conda-forge.
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m pip install --quiet --target "$tools" "py-rattler>=0.28,<0.31"
PYTHONPATH=$tools python3 - "$version" "$root/env/python" "$tools/cache" << 'PYTHON'
import asyncio
import sys

import rattler


async def main(version, prefix, cache):
    system = rattler.VirtualPackage.detect()
    wanted = [f"python={version}", "pip"]
    packages = await rattler.solve(["conda-forge"], wanted, virtual_packages=system)
    await rattler.install(packages, prefix, cache_dir=cache, show_progress=False)


asyncio.run(main(*sys.argv[1:]))
PYTHON

python=$root/env/python/bin/python
"$python" -m pip install --quiet --no-cache-dir --requirement "$root/source/requirements.txt"
rm -rf "$root/env/library"
mkdir -p "$root/env/library"
cp -R "$root/source/course_lib" "$root/env/library/"
"$python" -m compileall -q "$root/env/library"
chmod -R a+rX "$root/env"

# Fail now, not on the first student; and let matplotlib list its fonts once.
PYTHONPATH=$root/env/library "$python" -P -c \
    "import matplotlib.pyplot, course_lib.grading.gradescope._run"
echo "The autograder is ready."
