#!/usr/bin/env bash
# video.sh MODEL VIDEO: a turntable, piped into ffmpeg as raw frames with no files between.
set -euo pipefail
model=$1 video=$2 size=640x480

wire-render "$model" --size $size --frames 90 --hidden dim --format raw |
    ffmpeg -loglevel error -y -f rawvideo -pixel_format rgb24 -video_size $size -framerate 30 -i - \
        -pix_fmt yuv420p "$video"
