import { Remote } from "../remote";
import type { TableFunctions } from "./worker/main";

export const tableWorker = new Remote<TableFunctions>(
  () => new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" }),
);
