"""What goes into the bundle. test_setup.py builds and runs one."""

import re

from tools.bundle import licences, other_packages, standard_library


def test_bots_get_the_standard_library_without_tk_or_its_tests():
    modules = set(standard_library())
    assert modules >= {"timeit", "cProfile", "graphlib", "xml.dom.minidom", "unittest.mock"}
    assert not [name for name in modules if {"tkinter", "test", "__main__"} & {*name.split(".")}]


def test_packages_that_only_happen_to_be_installed_stay_out():
    others = set(other_packages())
    assert others >= {"hypothesis", "pytest"}
    assert not others & {"appdirs", "filelock", "fontpkg_inter", "game", "psutil", "pygame"}


def test_it_carries_the_licence_of_python_and_of_each_dependency():
    _, *parts = re.split(r"^==== (\S+) .*====$", licences(), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    for name, words in {
        "Noughts": "the Noughts & Neurons authors",
        "Python": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "appdirs": "Permission is hereby granted",
        "filelock": "free of charge|free and unencumbered",
        "fontpkg": "MIT",
        "fontpkg-chakra-petch": "SIL OPEN FONT LICENSE",
        "fontpkg-inter": "SIL OPEN FONT LICENSE",
        "numpy": "NumPy Developers",
        "psutil": "BSD|Redistribution and use",
        "pygame-ce": "GNU LESSER GENERAL PUBLIC LICENSE",
    }.items():
        assert re.search(words, sections[name]), name
