// The Comic tab: a shape or a model, in ink and dots.
import { frameCard, lookCard, loopToggle } from "./frame.js";
import { card, column } from "./layout.js";
import * as model from "./model.js";

const TAKES = "Comic takes a model, with the files that go with it.";

/** @type {import("./tabs.js").Tab} */
export const comicTab = {
  title: "Comic",
  start: {
    effect: "comic",
    mesh: "spider",
    "model.rotation": model.TURN,
    antialias: true,
    duration: "auto",
    loop: true,
    format: "gif",
  },
  panel: column(
    card(
      "Model",
      model.modelPickers("Drop a model", "GLB, OBJ, STL, FBX and more", TAKES, model.takeModel),
      model.meshMenu("Shape"),
      ...model.poseControls(),
      model.meshControls(),
    ),
    lookCard(),
    frameCard(model.antialiasToggle(), loopToggle(), model.viewsField()),
  ),
  takes: TAKES,
  take: model.takeModel,
};
