"""Set this checkout up, then run a command in its environment: `python run.py grader demo`.

It needs only Python. All that it installs, uv included, goes into .venv and .uv.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"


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
        python = ["--python", sys.executable] if sys.version_info >= (3, 11) else []  # noqa: UP036
        subprocess.run([uv, "venv", "--quiet", "--allow-existing", *python], cwd=ROOT, check=True)
        groups = ["--group", "course", "--group", "dev"]
        install = [
            uv,
            "pip",
            "install",
            "--quiet",
            "--python",
            scripts.parent,
            "-c",
            pins.name,
            "-e",
            ".",
            *groups,
        ]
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
