import json
import os
import socket
import stat
import struct
import subprocess

import tenscope
from window import PROGRAM, WithWindow, connect, until


def message(version=1, **header):
    text = json.dumps(header).encode()
    return struct.pack("<8sII", b"TENSCOPE", version, len(text)) + text


def array_of(count):
    return message(do="show", name="x", layout="levels", shape=[9],
                   arrays=[{"role": "crd", "type": "<u4", "count": count}])


class Safety(WithWindow):
    def assert_works(self):
        tenscope.show([1, 2], "sound")
        self.assert_holds("sound", [1, 2])

    def test_junk_is_refused(self):
        for junk in (b"GET / HTTP/1.1\r\nHost: a\r\n\r\n", message(2), message(do="run", name="x"), message(do=[]),
                     array_of(2**45), array_of(-1), array_of(9) + b"\0" * 5, b"TENSCOPE\1\0\0\0\xff\xff\xff\xff"):
            with connect() as connection:
                connection.sendall(junk)
                connection.shutdown(socket.SHUT_WR)
                self.assertIn("error", json.loads(connection.recv(4096)[16:]))
        self.assert_works()

    def test_a_stalled_sender_holds_up_nobody(self):
        with connect() as connection:
            connection.sendall(array_of(1000))
            self.assert_works()

    def test_only_its_user_may_open_the_socket(self):
        self.assertEqual(stat.S_IMODE(os.stat(os.environ["TENSCOPE_SOCKET"]).st_mode), 0o600)

    def test_a_second_window_takes_over_the_stale_socket(self):
        self.assertEqual(self.start_window("--receive").wait(), 2)
        self.start_window()
        self.assert_works()
        self.close_window()
        until(connect).close()
        self.assert_works()

    def test_a_file_in_the_sockets_place_is_kept(self):
        (self.folder / "notes").write_text("mine")
        refused = subprocess.run([PROGRAM, "--receive"], capture_output=True,
                                 env={**os.environ, "TENSCOPE_SOCKET": str(self.folder / "notes")})
        self.assertEqual((refused.returncode, (self.folder / "notes").read_text()), (2, "mine"))

    def test_the_setting_turns_listening_off(self):
        self.close_window()
        (self.folder / "tenscope").mkdir(exist_ok=True)
        (self.folder / "tenscope/tenscope.conf").write_text("[General]\nlistening=false\n")
        with self.assertRaisesRegex(tenscope.Error, "receiving is turned off"):
            tenscope.show([1])
