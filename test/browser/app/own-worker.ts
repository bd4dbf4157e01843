import { trainAndPredict } from "./train-and-predict.js";

trainAndPredict().then(postMessage, (error) => postMessage(String(error)));
