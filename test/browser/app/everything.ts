import * as hyperboxes from "hyperboxes";
import * as predictOnly from "hyperboxes/predict";
import * as models from "./models.js";
import * as watching from "./watch.js";

globalThis.outcome = watching.fetchData().then((data) => {
  globalThis.app = { hyperboxes, predictOnly, data, ...models, ...watching };
});
