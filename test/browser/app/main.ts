import { trainAndPredict } from "./train-and-predict.js";

const options = Object.fromEntries(new URLSearchParams(location.search));

// Caught here, as a rejection that came before the test reads the outcome would count as an uncaught error.
globalThis.outcome = trainAndPredict(options).catch(({ name, message }) => ({ name, message }));
