# All that building and testing need, from conda-forge, for systems other than Debian and Ubuntu.
# scripts/demo and scripts/test make this environment by themselves. scripts/packages.txt is the same list for apt.
name: diorama
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Building
  - cxx-compiler
  - cmake >=3.25
  - make
  - pkg-config
  - cli11
  - doctest
  - fmt
  - libopencv >=5
  - nlohmann_json
  - spdlog >=1.15
  - fast_float
  - glm
  - libiconv
  - sleef
  - tbb-devel
  - xxhash
  - pugixml
  - simdjson
  - tomlplusplus
  - yaml-cpp
  - giflib
  - graphicsmagick
  - isa-l
  - libexif
  - libjpeg-turbo
  - libpng
  - librsvg
  - libwebp-base
  - draco
  - meshoptimizer
  - libzip
  - bzip2
  - libsqlite
  - lz4-c
  - zstd
  # The pkg-config file of librsvg asks for the headers of these.
  - expat
  - glib
  - liblzma-devel
  - libxml2-devel
  - xorg-xorgproto
  - zlib
  # Testing
  - python
  - numpy
  - pillow
  - git
  - ninja
  - parallel
  - ffmpeg
  - fish
  - groff
  - zsh
