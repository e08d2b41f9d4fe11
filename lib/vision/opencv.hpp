#pragma once

// The parts of OpenCV that we use. From version 5 on, the measures of shapes have a header of their own.
#include <opencv2/imgproc.hpp>
#if CV_VERSION_MAJOR >= 5
#include <opencv2/geometry.hpp>
#endif
