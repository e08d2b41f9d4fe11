#!/usr/bin/env bash
# parallel.sh MODEL MAZES OUT: one job sharded three ways under GNU parallel: by frame range, by seed and by file.
# The tools keep to one thread each, since parallel fills the cores.
set -euo pipefail
model=$1 mazes=$2 out=$3

parallel -q wire-render "$model" --threads 1 --frames 24 --frame-range {} -o "$out/frames/%04d.png" \
    ::: 0:6 6:12 12:18 18:24
parallel -q plant-grow --threads 1 --seed {} -o "$out/trees/{}.obj" ::: 1 2 3 4
parallel -q maze-solve --threads 1 {} -o "$out/mazes/{/.}.png" ::: "$mazes"/*.png
