"""A real window without a display, at a socket of its own."""

import os
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
import tenscope

PROGRAM = os.environ["TENSCOPE_PROGRAM"]
CLIENTS = Path(__file__).parents[2] / "app/clients"


def connect():
    connection = socket.socket(socket.AF_UNIX)
    if connection.connect_ex(os.environ["TENSCOPE_SOCKET"]) != 0:
        connection.close()
        return None
    return connection


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def dense(tensor):
    array = np.full(tensor.shape, tensor.fill_value).astype(tensor.data.dtype)
    array[tuple(tensor.coords)] = tensor.data
    return array.tolist()


class WithWindow(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        os.environ.update(XDG_CONFIG_HOME=str(self.folder), XDG_RUNTIME_DIR=str(self.folder))
        os.environ.update(TENSCOPE_SOCKET=str(self.folder / "socket"), QT_QPA_PLATFORM="offscreen")
        self.window = self.start_window("--receive")
        until(connect).close()

    def start_window(self, *flags):
        window = subprocess.Popen([PROGRAM, *flags], stderr=subprocess.DEVNULL)
        self.addCleanup(window.wait)
        self.addCleanup(window.kill)
        return window

    def close_window(self):
        self.window.kill()
        self.window.wait()

    def assert_holds(self, name, expected):
        self.assertEqual(dense(tenscope.fetch(name)), expected, name)
