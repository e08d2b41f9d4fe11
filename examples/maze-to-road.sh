#!/usr/bin/env bash
# maze-to-road.sh MAZE OUT: the way through a maze becomes a walled road.
set -euo pipefail
maze=$1 out=$2

maze-solve "$maze" -o "$out/solved.png" --route "$out/route.json"
course-mesh "$out/route.json" --shape channel --width 10 --wall-height 6 -o "$out/road.obj"
wire-render "$out/road.obj" --view isometric --hidden remove --edges feature -o "$out/road.png"
