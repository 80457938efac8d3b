"""Set this checkout up, then run a command in its environment: `python run.py grader demo`.

It needs only Python. All that it installs, uv included, goes into .venv and .uv.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
PYTHONS = ("3.11", "3.12", "3.13", "3.14")  # those for which every pinned version has wheels
FREE_THREADED = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
WHAT_TO_INSTALL = (
    *("--constraints", "constraints.txt", "--group", "course", "--group", "dev"),
    # Nothing is compiled. These two have no wheels, but are plain Python.
    *("--only-binary", ":all:", "--no-binary", "oddsgrader", "--no-binary", "autograd-gamma"),
)


def other_python(version, platform):
    """What to ask uv for, if this Python lacks wheels. On Windows, Arm runs the x86-64 build too."""
    if version in PYTHONS and platform not in ("win32", "win-arm64"):
        return None
    return "cpython-3.13-windows-x86_64" if platform.startswith("win") else "cpython-3.13"


def install_uv():
    """In an environment of its own, since many systems refuse `pip install` outside one."""
    tools = ROOT / ".uv" / SCRIPTS
    if not shutil.which("uv", path=tools):
        print("Installing uv ...", file=sys.stderr)
        venv.create(tools.parent, with_pip=True)
        subprocess.run([tools / "python", "-m", "pip", "install", "--quiet", "uv>=0.9.8"], check=True)
    return tools


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    tools, scripts = install_uv(), ROOT / ".venv" / SCRIPTS
    uv, pins = shutil.which("uv", path=tools), ROOT / "constraints.txt"
    stamp = ROOT / ".venv" / "installed"
    wanted = (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes()
    if not stamp.exists() or stamp.read_bytes() != wanted:
        print("Installing the project ...", file=sys.stderr)
        other = other_python(sysconfig.get_config_var("py_version_short") + FREE_THREADED, sysconfig.get_platform())
        if other:
            print(f"Some libraries are not built for this Python, so uv finds or downloads {other}.", file=sys.stderr)
        python = other or sys.executable
        subprocess.run([uv, "venv", "--quiet", "--allow-existing", "--python", python], cwd=ROOT, check=True)
        install = [uv, "pip", "install", "--quiet", "--python", scripts.parent, "-e", ".", *WHAT_TO_INSTALL]
        subprocess.run(install, cwd=ROOT, check=True)
        stamp.write_bytes(wanted)
    os.environ["PATH"] = os.pathsep.join([str(scripts), str(tools), os.environ.get("PATH", "")])
    command = [shutil.which(sys.argv[1]) or sys.exit(f"No such command: {sys.argv[1]}"), *sys.argv[2:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    sys.exit(subprocess.run(command).returncode)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed; the lines above say why.")
