"""Copies NumPy's headers into a build folder, which may outlive the Python that has them."""

import shutil
import sys

import numpy as np

shutil.copytree(np.get_include(), sys.argv[1], dirs_exist_ok=True)
