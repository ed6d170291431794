# make gallery    remakes the manual's pictures, each from its job in examples/gallery
GALLERY := signature.gif comic.png model.jpg material.jpg scene.jpg halftone.jpg card.jpg

.PHONY: gallery gallery-renders

gallery:
	@docker/install-packages build driver gallery
	@$(MAKE) --no-print-directory -j$(JOBS) gallery-renders
	INKSHADE=$(abspath $(BUILD)/inkshade) $(PYTHON) -B tests/e2e/screenshot.py docs/images/playground.png

gallery-renders: $(BUILD)/inkshade examples/game/robot.glb
	for name in $(GALLERY); do \
		$< render examples/gallery/$${name%.*}.json -o docs/images/$$name || exit; done

examples/game/robot.glb: tools/robot.py
	$(PYTHON) -B $< $@
