#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the image.
set -euo pipefail
umask 022
root="${AUTOGRADER_ROOT:-/autograder}"
runtime="$root/runtime"
cd "$root/source"

if ! command -v uv >/dev/null || ! /sbin/ldconfig -p | grep libseccomp >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y libseccomp2 python3-venv
    python3 -m venv "$runtime/uv"
    "$runtime/uv/bin/pip" install "uv>=0.10"
    PATH="$runtime/uv/bin:$PATH"
fi

# Students' code runs as another user, who could not read a Python kept in root's home.
export UV_PYTHON_INSTALL_DIR="$runtime/python"
export UV_PYTHON="${UV_PYTHON:-$(cat python-version)}"
export UV_COMPILE_BYTECODE="${UV_COMPILE_BYTECODE:-1}"
uv venv --clear "$runtime/venv"
uv pip install --python "$runtime/venv/bin/python" --excludes excludes.txt -r requirements.txt ./oddsgrader-*.whl

# Fail the build now, not on a student's submission.
bash run_autograder --self-check
