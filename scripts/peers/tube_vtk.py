"""tube_vtk.py COURSE.json OUT.obj: the peer of course-mesh, a textured 16-sided tube along a spline, made by VTK."""
import json
import sys
from pathlib import Path

from vtkmodules.vtkFiltersCore import vtkTubeFilter
from vtkmodules.vtkFiltersGeneral import vtkSplineFilter
from vtkmodules.vtkFiltersSources import vtkPolyLineSource
from vtkmodules.vtkIOGeometry import vtkOBJWriter

SAMPLES = 10


def main(course: str, output: str) -> None:
    points = json.loads(Path(course).read_text())["points"]
    path = vtkPolyLineSource()
    path.SetNumberOfPoints(len(points))
    for index, point in enumerate(points):
        path.SetPoint(index, *point)

    curve = vtkSplineFilter()
    curve.SetNumberOfSubdivisions(SAMPLES * (len(points) - 1))
    surface = vtkTubeFilter()
    surface.SetRadius(2)
    surface.SetNumberOfSides(16)
    surface.SetGenerateTCoordsToUseLength()
    surface.CappingOn()
    file = vtkOBJWriter()
    file.SetFileName(output)

    stages = [path, curve, surface, file]
    for source, consumer in zip(stages, stages[1:]):
        consumer.SetInputConnection(source.GetOutputPort())
    file.Write()


if __name__ == "__main__":
    main(*sys.argv[1:])
