#!/usr/bin/env bash
# drive-through.sh DRAWING OUT: a course drawing becomes a road, and an animation of a lap round it.
set -euo pipefail
drawing=$1 out=$2

course-extract "$drawing" |
    course-mesh --length 600 --shape channel --width 8 --wall-height 1 --overpass 5 --max-grade 0.2 \
        --centerline "$out/lap.csv" -o "$out/road.obj"
wire-render "$out/road.obj" --camera-path "$out/lap.csv" --eye-height 2 --fov 60 --hidden remove \
    --size 480x270 --frames 240 -o "$out/drive.gif"
