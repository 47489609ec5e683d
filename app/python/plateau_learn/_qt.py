"""A process can hold only one Qt 6, and pip's PyQt6 and PySide6 work only with the one that they bring.

So if one of them is installed, its Qt is loaded before the core would load the system's.
"""

import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

for package in sorted(("PyQt6", "PySide6"), key=lambda name: name not in sys.modules):
    with suppress(ImportError):
        import_module(f"{package}.QtGui")
        import_module(f"{package}.QtNetwork")
        break

# The wheel that carries its libraries has Qt's plugins for pictures and TLS too.
if (plugins := Path(__file__).with_name("plugins")).is_dir():
    import_module("._core", __package__).use_qt_plugins(str(plugins))
