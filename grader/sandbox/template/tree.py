"""Fork each child from a template that has imported exactly its libraries, and no classmate's.

Templates come from a tree of processes. Each node has imported one slow library more than its parent, so the
import is paid once for all the files that begin alike. A judge asks the root for a template, and keeps it.
"""

import contextlib
import gc
import os
import signal
import socket
import sys
import traceback

import msgspec

from grader.sandbox.channel import Channel, silence
from grader.sandbox.child.reset import Snapshot
from grader.sandbox.confinement import choose
from grader.sandbox.messages import ChildConfig
from grader.sandbox.template.confine import become_child
from grader.sandbox.template.preload import is_slow, preload, rehearse

# Messages go over streams, each after its length: macOS has no local sockets that keep messages apart.
_NUMBER_BYTES = 4
_FORKS_BEFORE_REHEARSAL = 8  # by then it serves a class, and not one check
_OPEN_FILES = "/proc/self/fd" if sys.platform == "linux" else "/dev/fd"


class TemplateRequest(msgspec.Struct):
    """Passed down the tree, with a socket for the template to serve. Without one, it only makes the tree grow."""

    libraries: list[str]  # those still to import
    core: int | None = None


def start(own: list[str], likely: list[list[str]], confinement: choose.Confinement) -> socket.socket:
    """Start the tree, preload `own` here, and give the socket of its root. Call it before reading any secret."""
    root, inbox = socket.socketpair()
    # The first branch is forked off this process as it goes, so that judges and children share those imports.
    for name in filter(is_slow, own):
        branch, next_inbox = socket.socketpair()
        _start_node(inbox, {name: branch}, confinement)
        inbox = next_inbox
        preload([name])
    _start_node(inbox, {}, confinement)
    for libraries in likely:
        send(root, TemplateRequest(libraries), [])
    preload(name for name in own if not is_slow(name))
    return root


def pin_to_core(core: int | None) -> None:
    if core is not None:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, {core})


def _serve_as_node(inbox: socket.socket, branches: dict[str, socket.socket], confinement: choose.Confinement) -> None:
    """A loop, not a recursion: how deep a student's calls may go must not depend on the shape of the tree."""
    gc.freeze()
    while received := _receive(inbox):
        request, fds = msgspec.msgpack.decode(received[0], type=TemplateRequest), received[1]
        if request.libraries and is_slow(request.libraries[0]):
            name = request.libraries.pop(0)
            if (new_inbox := _pass_on(request, fds, branches, name)) and _fork_with(new_inbox):
                inbox, branches = new_inbox, {}
                preload([name])
                gc.freeze()
        elif fds and _fork_with(judge := socket.socket(fileno=fds[0])):
            _serve_as_template(judge, request, confinement)
            return


def _pass_on(
    request: TemplateRequest, fds: list[int], branches: dict[str, socket.socket], name: str
) -> socket.socket | None:
    """Gives the branch's inbox, if it has yet to grow or was ended from outside."""
    new_inbox = None
    try:
        send(branches[name], request, fds)
    except (KeyError, OSError):
        branches[name], new_inbox = socket.socketpair()
        send(branches[name], request, fds)
    for fd in fds:
        os.close(fd)
    return new_inbox


def _serve_as_template(judge: socket.socket, request: TemplateRequest, confinement: choose.Confinement) -> None:
    preload(request.libraries)
    before = Snapshot()
    gc.freeze()
    pin_to_core(request.core)
    size = choose.own_size()
    decode = msgspec.msgpack.Decoder(ChildConfig).decode
    pid = forks = 0
    judge.sendall(os.getpid().to_bytes(_NUMBER_BYTES))
    while received := _receive(judge):
        message, [fd] = received
        if (forks := forks + 1) == _FORKS_BEFORE_REHEARSAL:
            rehearse()
            gc.freeze()
            size = choose.own_size()
        if (pid := os.fork()) == 0:
            judge.close()
            become_child(Channel(fd, os.dup(fd)), decode(message), confinement, size, before)
        os.close(fd)
        judge.sendall(pid.to_bytes(_NUMBER_BYTES))
    if pid:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)


def _start_node(inbox: socket.socket, branches: dict[str, socket.socket], confinement: choose.Confinement) -> None:
    if _fork_with(inbox, *branches.values()):
        try:
            _serve_as_node(inbox, branches, confinement)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)


def _fork_with(*given: socket.socket) -> bool:
    """True in the new process, which takes these sockets and keeps no other descriptor."""
    if os.fork():
        for end in given:
            end.close()
        return False
    # Pointed at nothing, not closed: a library's file object would later close whatever took its number.
    held = {int(name) for name in os.listdir(_OPEN_FILES)} - {2, *(end.fileno() for end in given)}
    silence(*(number for number in held if os.path.exists(f"{_OPEN_FILES}/{number}")))
    return True


def _receive(inbox: socket.socket) -> tuple[bytes, list[int]] | None:
    size, fds, _, _ = socket.recv_fds(inbox, _NUMBER_BYTES, 1)
    message = inbox.recv(int.from_bytes(size), socket.MSG_WAITALL) if size else b""
    with contextlib.suppress(ChildProcessError):
        while message and os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return (message, fds) if message else None


def send(to: socket.socket, message: TemplateRequest | ChildConfig, fds: list[int]) -> None:
    encoded = msgspec.msgpack.encode(message)
    frame = len(encoded).to_bytes(_NUMBER_BYTES) + encoded
    if fds:
        socket.send_fds(to, [frame], fds)
    else:
        to.sendall(frame)


def receive_number(template: socket.socket) -> int:
    """A process id: first the template's own, then each child's. 0 if the template has ended."""
    return int.from_bytes(template.recv(_NUMBER_BYTES, socket.MSG_WAITALL))
