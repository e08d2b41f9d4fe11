#!/usr/bin/env bash
# flight-gate.sh COURSE SCENE MOST_WIND OUT: flies a lap of a course through a scene, as a CI step would.
# Status 1, naming the first bad pose, if the wind passes MOST_WIND m/s or the lap goes through a wall.
set -euo pipefail
course=$1 scene=$2 most_wind=$3 out=$4

course-mesh "$course" --center --speed 8 --centerline - -o "$out/course.obj" |
    envsim-query --scene "$scene" --origin 100,75,60 --fail-if "wind_speed>$most_wind" --fail-if 'crossed>0' \
        -o "$out/disturbances.csv" --report "$out/report.json" --preview "$out/flight.svg"
