"""One module for each family of operators. Importing this package adds them all to the table.

The sources are the TOSA 1.0.2 specification and the 1.1 draft, with the corrections that
docs/reference/differences.md lists, and for `nn.*` ONNX's operator documents,
the pages that docs/reference/nn-layers.md lists. Arguments are taken to be legal.
"""

import importlib
import pkgutil

for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
