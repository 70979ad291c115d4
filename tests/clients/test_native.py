import os
import subprocess

from window import CLIENTS, WithWindow

SENDER = os.environ["TENSCOPE_SENDER"]
A = [[1, 0, 2], [0, 0, 3]]
IN_C = """
#include <tenscope_send.h>
int main(void) {
    unsigned pos[] = {0, 2, 3}; long crd[] = {0, 2, 2}; float values[] = {1, 2, 3};
    return !tenscope_send_csr("C", 2, 3, TENSCOPE_ARRAY(pos, 3), TENSCOPE_ARRAY(crd, 3), TENSCOPE_ARRAY(values, 3));
}
"""


def gdb(*commands, core=()):
    words = [f"-ex={command}" for command in (f"source {CLIENTS}/gdb/tenscope_gdb.py", *commands)]
    return subprocess.run(["gdb", "-nx", "-batch", *words, SENDER, *core], capture_output=True, text=True).stderr


class Header(WithWindow):
    def test_every_form_gives_the_same_matrix(self):
        subprocess.run([SENDER, "send"], check=True)
        for name in 'dense,fixed,columns,rows,loose,map,transpose,sum,block,image,csr,csc,a "coo"\\,taco'.split(","):
            self.assert_holds(name, A)
        self.assert_holds("vector", [[2], [3]])
        self.assert_holds("overrun", A)
        self.assert_holds("unfinished", [[1, 0, 1], [0, 0, 0]])

    def test_without_a_window_the_program_goes_on(self):
        self.close_window()
        self.assertEqual(subprocess.run([SENDER, "send"]).returncode, 1)

    def test_it_is_also_c_and_old_cpp(self):
        for compiler, language in (("cc", "c"), ("c++", "c++")):
            subprocess.run([compiler, "-x", language, f"-std={language}11", "-Wall",
                            "-Wextra", "-Wpedantic", "-Werror", f"-I{CLIENTS}/cpp", "-", "-o", self.folder / "a"],
                           input=IN_C.encode(), check=True)
            subprocess.run([self.folder / "a"], check=True)
            self.assert_holds("C", A)


class Debugger(WithWindow):
    def test_every_form_is_read_from_a_core_dump(self):
        core = self.folder / "core"
        gdb("break stopHere", "run", f"gcore {core}")
        known = "dense fixed columns rows loose map ref denseMap &taco csparse".split()
        errors = gdb("up", *(f"tenscope show {name}" for name in [*known, "upper", "vector", "argc"]),
                     "tenscope csr 2 3 barePos bareCrd vals", "tenscope csc 2 3 columnStarts rowOf",
                     "tenscope coo 2 3 row crd", core=[core])
        for name in [*known, "vals"]:
            self.assert_holds(name, A)
        for name in ("rowOf", "crd"):
            self.assert_holds(name, [[1, 0, 1], [0, 0, 1]])
        self.assert_holds("upper", [[1, 0, 2], [0, 0, 3], [2, 3, 0]])
        self.assert_holds("vector", [2, 3])
        self.assertIn("argc is a int, which is not known", errors)

    def test_a_watched_matrix_is_sent_at_each_stop(self):
        gdb("break stopHere", "run", "finish", "tenscope watch map", "continue", "finish")
        self.assert_holds("map", [[1, 0, 2], [0, 0, 9]])
