"""Fork each child from a template that has imported exactly its libraries, and no classmate's.

Templates come from a tree of processes. Each node has imported one slow library more than its parent, so the
import is paid once for all the files that begin alike. A judge asks the root for a template, and keeps it.
"""

import contextlib
import gc
import os
import signal
import socket
import traceback

import msgspec

from grader.sandbox.channel import Channel, silence
from grader.sandbox.child.start import Orders, become_child
from grader.sandbox.confinement import choose
from grader.sandbox.preload import is_slow, preload

_MOST_TEMPLATES = 12  # for each judge
_MOST_MESSAGE_BYTES = 65536


class Wish(msgspec.Struct):
    """Passed down the tree, with a socket for the template to serve. Without one, it only makes the tree grow."""

    libraries: list[str]  # those still to import
    core: int | None = None


class Templates:
    """A judge's launcher."""

    def __init__(self, root: socket.socket) -> None:
        self._root = root
        self._templates: dict[tuple[str, ...], socket.socket] = {}  # the last used comes last
        self.core: int | None = None

    def launch(self, orders: Orders) -> tuple[Channel, int]:
        try:
            return self._launch(orders)
        except OSError:  # the template was ended from outside, and is made anew
            return self._launch(orders)

    def _launch(self, orders: Orders) -> tuple[Channel, int]:
        key = tuple(orders.libraries)
        template = self._templates.pop(key, None) or self._new_template(orders.libraries)
        ours, theirs = socket.socketpair()
        with ours, theirs, contextlib.ExitStack() as on_error:
            on_error.callback(template.close)
            _send(template, orders, [theirs.fileno()])
            if not (pid := int(template.recv(32) or 0)):
                raise OSError(f"it ended while importing {', '.join(key) or 'the grader'}")
            on_error.pop_all()
            self._templates[key] = template
            return Channel(os.dup(ours.fileno()), os.dup(ours.fileno())), pid

    def _new_template(self, libraries: list[str]) -> socket.socket:
        if len(self._templates) >= _MOST_TEMPLATES:
            self._templates.pop(next(iter(self._templates))).close()
        ours, theirs = _pair()
        with theirs:
            _send(self._root, Wish(libraries, self.core), [theirs.fileno()])
        return ours


def start_templates(own: list[str], likely: list[list[str]], confinement: choose.Confinement) -> Templates:
    """Start the tree, and preload `own` here. Call it before reading any secret: children inherit this memory."""
    root, inbox = _pair()
    # The first branch is forked off this process as it goes, so that judges and children share those imports.
    for name in filter(is_slow, own):
        branch, next_inbox = _pair()
        _start_node(inbox, {name: branch}, confinement)
        inbox = next_inbox
        preload([name])
    _start_node(inbox, {}, confinement)
    for libraries in likely:
        _send(root, Wish(libraries), [])
    preload(name for name in own if not is_slow(name))
    return Templates(root)


def keep_to(core: int | None) -> None:
    if core is not None:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(0, {core})


def _serve_as_node(inbox: socket.socket, branches: dict[str, socket.socket], confinement: choose.Confinement) -> None:
    """A loop, not a recursion: how deep a student's calls may go must not depend on the shape of the tree."""
    gc.freeze()
    while received := _receive(inbox):
        wish, fds = msgspec.msgpack.decode(received[0], type=Wish), received[1]
        if wish.libraries and is_slow(wish.libraries[0]):
            name = wish.libraries.pop(0)
            if (new_inbox := _pass_on(wish, fds, branches, name)) and _fork_with(new_inbox):
                inbox, branches = new_inbox, {}
                preload([name])
                gc.freeze()
        elif fds and _fork_with(judge := socket.socket(fileno=fds[0])):
            _serve_as_template(judge, wish, confinement)
            return


def _pass_on(wish: Wish, fds: list[int], branches: dict[str, socket.socket], name: str) -> socket.socket | None:
    """Gives the branch's inbox, if it has yet to grow or was ended from outside."""
    new_inbox = None
    try:
        _send(branches[name], wish, fds)
    except (KeyError, OSError):
        branches[name], new_inbox = _pair()
        _send(branches[name], wish, fds)
    for fd in fds:
        os.close(fd)
    return new_inbox


def _serve_as_template(judge: socket.socket, wish: Wish, confinement: choose.Confinement) -> None:
    preload(wish.libraries)
    gc.freeze()
    keep_to(wish.core)
    size = choose.own_size()
    decode = msgspec.msgpack.Decoder(Orders).decode
    pid = 0
    while received := _receive(judge):
        message, [fd] = received
        if (pid := os.fork()) == 0:
            judge.close()
            become_child(Channel(fd, os.dup(fd)), decode(message), confinement, size)
        os.close(fd)
        judge.send(b"%d" % pid)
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
    held = {int(name) for name in os.listdir("/proc/self/fd")} - {2, *(end.fileno() for end in given)}
    silence(*(number for number in held if os.path.exists(f"/proc/self/fd/{number}")))
    return True


def _receive(inbox: socket.socket) -> tuple[bytes, list[int]] | None:
    message, fds, _, _ = socket.recv_fds(inbox, _MOST_MESSAGE_BYTES, 1)
    with contextlib.suppress(ChildProcessError):
        while message and os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return (message, fds) if message else None


def _pair() -> tuple[socket.socket, socket.socket]:
    return socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def _send(to: socket.socket, message: Wish | Orders, fds: list[int]) -> None:
    socket.send_fds(to, [msgspec.msgpack.encode(message)], fds)
