"""shaded_vtk.py MODEL FRAMES FOLDER: the peer of wire-render --shade, a turntable at 1080p drawn by VTK.

It runs under Xvfb on Mesa's software renderer, with four samples to a pixel and the quickest PNG compression.
"""
import sys

from vtkmodules import vtkRenderingOpenGL2  # noqa: F401 (it registers the window)
from vtkmodules.vtkFiltersCore import vtkPolyDataNormals
from vtkmodules.vtkIOGeometry import vtkOBJReader
from vtkmodules.vtkIOImage import vtkPNGWriter
from vtkmodules.vtkIOImport import vtkGLTFImporter
from vtkmodules.vtkRenderingCore import (vtkActor, vtkPolyDataMapper, vtkRenderer, vtkRenderWindow,
                                         vtkWindowToImageFilter)


def add_model(path: str, window: vtkRenderWindow, renderer: vtkRenderer) -> None:
    if path.endswith(".glb"):
        importer = vtkGLTFImporter()
        importer.SetFileName(path)
        importer.SetRenderWindow(window)
        importer.Update()
        return
    reader, normals, mapper, actor = vtkOBJReader(), vtkPolyDataNormals(), vtkPolyDataMapper(), vtkActor()
    reader.SetFileName(path)
    normals.SetInputConnection(reader.GetOutputPort())
    mapper.SetInputConnection(normals.GetOutputPort())
    actor.SetMapper(mapper)
    actor.GetProperty().SetColor(0.8, 0.8, 0.8)
    renderer.AddActor(actor)


def main(path: str, frames: str, folder: str) -> None:
    window, renderer = vtkRenderWindow(), vtkRenderer()
    window.SetSize(1920, 1080)
    window.SetMultiSamples(4)
    window.SetOffScreenRendering(True)
    window.AddRenderer(renderer)
    renderer.SetBackground(1, 1, 1)
    add_model(path, window, renderer)
    camera = renderer.GetActiveCamera()
    camera.SetViewAngle(40)
    camera.Elevation(20)
    renderer.ResetCamera()

    pixels, file = vtkWindowToImageFilter(), vtkPNGWriter()
    pixels.SetInput(window)
    pixels.ShouldRerenderOff()
    file.SetInputConnection(pixels.GetOutputPort())
    file.SetCompressionLevel(1)
    for frame in range(int(frames)):
        window.Render()
        pixels.Modified()
        file.SetFileName(f"{folder}/{frame:04d}.png")
        file.Write()
        camera.Azimuth(360 / int(frames))
        renderer.ResetCameraClippingRange()


if __name__ == "__main__":
    main(*sys.argv[1:])
