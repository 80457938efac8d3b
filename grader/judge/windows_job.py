"""Windows has no process groups to kill. A job holds a process and all that it starts, even half-way."""

import sys

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes
    from time import monotonic, sleep

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _MAY_ASSIGN = 0x0101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE
    _BASIC_ACCOUNTING = 1
    _MOST_SECONDS_TO_END = 5

    class _Accounting(ctypes.Structure):
        _fields_ = (
            ("times", wintypes.LARGE_INTEGER * 4),
            *((name, wintypes.DWORD) for name in ("page_faults", "started", "active", "over_limit")),
        )

    class WindowsJob:
        def __init__(self, pid: int) -> None:
            """That process must not have started another yet."""
            self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            process = wintypes.HANDLE(_kernel.OpenProcess(_MAY_ASSIGN, False, pid))
            try:
                if not _kernel.AssignProcessToJobObject(self._handle, process):
                    raise ctypes.WinError(ctypes.get_last_error())
            finally:
                _kernel.CloseHandle(process)

        def end(self) -> None:
            """And wait: Windows deletes no folder while a process is at work in it."""
            deadline = monotonic() + _MOST_SECONDS_TO_END
            while self._active() and monotonic() < deadline:
                _kernel.TerminateJobObject(self._handle, 1)  # again, for one that was too young to be ended
                sleep(0.005)
            _kernel.CloseHandle(self._handle)

        def _active(self) -> int:
            counts = _Accounting()
            size = ctypes.sizeof(counts)
            _kernel.QueryInformationJobObject(self._handle, _BASIC_ACCOUNTING, ctypes.byref(counts), size, None)
            return int(counts.active)
