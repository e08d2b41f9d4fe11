#!/usr/bin/env bash
# forest.sh FIRST_SEED LAST_SEED OUT: grows a tree from each seed, four to a row, and draws them as one scene.
set -euo pipefail
first=$1 last=$2 out=$3
species=(broadleaf conifer broadleaf)

trees=()
for ((seed = first; seed <= last; ++seed)); do
    column=$(((seed - first) % 4)) row=$(((seed - first) / 4)) tree=$out/tree-$seed.obj
    plant-grow --seed "$seed" --species "${species[seed % 3]}" --no-roots --geometry mesh --max-triangles 20000 \
        --origin "$((column * 9 + seed * 7 % 4)),$((row * 10 + seed * 5 % 3))" -o "$tree"
    trees+=("$tree")
done
wire-render "${trees[@]}" --size 1600x900 --hidden remove --edges feature --color '#2b4022' -o "$out/forest.png"
