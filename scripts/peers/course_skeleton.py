"""course_skeleton.py MAP: prints the middle pixels, unordered, of the white ring between a map's two outlines."""
import sys

import numpy as np
from PIL import Image
from skimage import measure, morphology

paper = measure.label(np.array(Image.open(sys.argv[1]).convert("L")) >= 128, connectivity=1)
road = 2  # in raster order, the first region after the surroundings
rows, columns = np.nonzero(morphology.skeletonize(paper == road))
np.savetxt(sys.stdout, np.c_[columns, rows], fmt="%d", delimiter=",")
