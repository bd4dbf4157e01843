import { trainAndPredict } from "./train-and-predict.js";

globalThis.outcome = trainAndPredict(Object.fromEntries(new URLSearchParams(location.search)));
