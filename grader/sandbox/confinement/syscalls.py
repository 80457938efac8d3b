"""The seccomp filter: the system calls that computing needs, and no others."""

import errno
import os
import socket
import sys
import tempfile

_ALLOWED = """
read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup dup2 dup3 pipe pipe2 sendfile
stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64
getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync fdatasync umask
fadvise64 flock brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy membarrier
futex set_robust_list rseq set_tid_address exit exit_group restart_syscall sched_yield sched_getaffinity getcpu
rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigtimedwait rt_sigsuspend sigaltstack pause
alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
recvfrom sendto shutdown getsockname getpeername getsockopt
getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp getrandom getrusage getrlimit uname sysinfo
""".split()  # noqa: SIM905
# All else answers "no such call", on which libraries fall back to older calls. These read better as refusals.
_REFUSED = """
socket connect bind listen fork vfork execve execveat ptrace process_vm_readv process_vm_writev pidfd_open
io_uring_setup memfd_create shmget msgget semget mq_open chmod fchmod fchmodat chown fchown lchown fchownat
utime utimes utimensat setxattr lsetxattr fsetxattr removexattr truncate link linkat symlink symlinkat mknod mknodat
""".split()  # noqa: SIM905
_CLONE_THREAD = 0x10000
_PR_SET_NAME, _PR_GET_NAME = 15, 16
# Descriptors' flags and locks, but not their owner: a descriptor can send its owner a signal.
_FCNTL = (0, 1, 2, 3, 4, 5, 6, 7, 1030)
_IOCTL = (0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451)  # terminal queries, non-blocking and close-on-exec
_OWN_PID = 0x7A7B7C7D  # a stand-in, so that the filter is compiled once for all children


def compile_filter() -> bytes:
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS))
    rules.set_attr(8, 2)  # SCMP_FLTATR_CTL_OPTIMIZE: a binary tree, which the kernel also loads sooner
    refuse = seccomp.ERRNO(errno.EPERM)

    def allow(name: str, *conditions: tuple[int, ...]) -> None:
        rules.add_rule(seccomp.ALLOW, name, *(seccomp.Arg(*condition) for condition in conditions))

    for name in _ALLOWED:
        allow(name)
    for name in _REFUSED:
        rules.add_rule(refuse, name)
    for name in ("kill", "tgkill"):
        allow(name, (0, seccomp.EQ, _OWN_PID))
        rules.add_rule(refuse, name, seccomp.Arg(0, seccomp.NE, _OWN_PID))
    allow("clone", (0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
    allow("prlimit64", (0, seccomp.EQ, 0))
    # asyncio needs a pair of sockets; a connected stream cannot be aimed anywhere else.
    allow("socketpair", (0, seccomp.EQ, socket.AF_UNIX), (1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM))
    for name, argument, values in (
        ("fcntl", 1, _FCNTL),
        ("ioctl", 1, _IOCTL),
        ("prctl", 0, (_PR_SET_NAME, _PR_GET_NAME)),
    ):
        for value in values:
            allow(name, (argument, seccomp.EQ, value))
    # Before Linux 6.2, Landlock lets a read-only open truncate.
    for name, flags in (("open", 1), ("openat", 2)):
        allow(name, (flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(name, (flags, seccomp.MASKED_EQ, os.O_ACCMODE, mode))
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def for_this_process(program: bytes) -> bytes:
    return program.replace(_OWN_PID.to_bytes(4, sys.byteorder), os.getpid().to_bytes(4, sys.byteorder))
