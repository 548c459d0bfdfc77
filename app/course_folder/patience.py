"""A time limit on an instructor's code, so that an endless loop stops only its own lesson."""

import contextlib
import ctypes
import threading
from collections.abc import Iterator

SECONDS = 60.0


class Overdue(BaseException):
    """Not an `Exception`, which the endless loop itself might catch."""


@contextlib.contextmanager
def time_limit() -> Iterator[None]:
    # Unlike an alarm signal, this works on Windows and outside the main thread.
    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
    this_thread = ctypes.c_ulong(threading.get_ident())
    timer = threading.Timer(SECONDS, interrupt, (this_thread, ctypes.py_object(Overdue)))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
