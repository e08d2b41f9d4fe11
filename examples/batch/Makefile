# Turns a folder of course drawings and a folder of mazes into meshes, pictures and frames.
#
#   make -j DRAWINGS=my/courses MAZES=my/mazes    build what is out of date, into out/
#   make bless                                    record today's results in golden/
#   make check                                    show how the results differ from those
#
# Make cannot take spaces in file names.

here := $(dir $(lastword $(MAKEFILE_LIST)))
DRAWINGS ?= $(here)../../data/courses
MAZES ?= $(here)../../data/mazes
SETTINGS ?= $(here)settings
OUT ?= out
GOLDEN ?= golden

# In any letter case: cameras write .JPG.
extensions := png jpg jpeg svg svgz gif bmp webp tif tiff pbm pgm ppm
images = $(sort $(notdir $(shell find $(1)/ -maxdepth 1 ! -type d ! -name '.*' \( -false $(extensions:%=-o -iname '*.%') \))))
courses := $(call images,$(DRAWINGS))
mazes := $(call images,$(MAZES))

# What is compared: reports, whose pixel hashes do not depend on how a PNG was compressed, the points, and checksums.
facts := $(foreach name,$(courses),$(addprefix courses/$(name)/,points.json road.json road.sum picture.json frames.json)) \
         $(foreach name,$(mazes),mazes/$(name)/solved.json)

.PHONY: all check bless clean
.DELETE_ON_ERROR:
all: $(addprefix $(OUT)/,$(facts)) $(courses:%=$(OUT)/courses/%/road.obj) \
     $(courses:%=$(OUT)/courses/%/picture.png) $(mazes:%=$(OUT)/mazes/%/solved.png)

# A tool makes its own folders and replaces its files whole, so any number of these rules may run at once.
# Each depfile names the settings that were read, so the rules need not.
$(OUT)/courses/%/points.json: $(DRAWINGS)/%
	course-extract $< -o $@ --depfile $(@D)/points.d

$(OUT)/courses/%/road.obj $(OUT)/courses/%/road.json: $(OUT)/courses/%/points.json
	course-mesh $< --config $(SETTINGS)/road.toml -o $(@D)/road.obj --report $(@D)/road.json --depfile $(@D)/road.d

$(OUT)/courses/%/road.sum: $(OUT)/courses/%/road.obj
	cksum <$< >$@

$(OUT)/courses/%/picture.png $(OUT)/courses/%/picture.json: $(OUT)/courses/%/road.obj
	wire-render $< --config $(SETTINGS)/view.toml -o $(@D)/picture.png --report $(@D)/picture.json --depfile $(@D)/picture.d

# The report stands for the whole sequence.
$(OUT)/courses/%/frames.json: $(OUT)/courses/%/road.obj
	wire-render $< --config $(SETTINGS)/view.toml --frames 12 -o $(@D)/frames/%02d.png --report $@ --depfile $(@D)/frames.d

$(OUT)/mazes/%/solved.png $(OUT)/mazes/%/solved.json: $(MAZES)/%
	maze-solve $< -o $(@D)/solved.png --report $(@D)/solved.json --depfile $(@D)/solved.d

# Gathered afresh, so that the facts of an input that is gone are missed.
gather = rm -rf $(1) && mkdir -p $(1) && tar -C $(OUT) -c $(facts) | tar -C $(1) -x

bless: all
	@$(call gather,$(GOLDEN))

check: all
	@$(call gather,$(OUT)/facts)
	@diff -ruN $(GOLDEN) $(OUT)/facts || { echo "If that is as it should be: make bless" >&2; exit 1; }

clean:
	rm -rf $(OUT)

-include $(wildcard $(OUT)/*/*/*.d)
