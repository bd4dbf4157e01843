// npx tsx examples/embeddings.ts: sorts messages into topics from ten examples of each. The embeddings are generated.

import { HyperboxClassifier } from "hyperboxes";

const TOPICS = ["billing", "delivery", "login", "returns"];
const DIMENSIONS = 384;

const noise = (seed: number) => ((Math.abs(Math.sin(seed)) * 1e5) % 1) - 0.5;
let messageCount = 0;

/** Stands in for an embedding model: the topic's own direction, plus noise that is three times as large. */
function embed(topic: string): Float32Array {
  const [own, random] = [DIMENSIONS * (1 + TOPICS.indexOf(topic)), DIMENSIONS * (10 + messageCount++)];
  return Float32Array.from({ length: DIMENSIONS }, (_, at) => noise(own + at) + 3 * noise(random + at));
}

function messages(topics: string[], countOfEach: number) {
  return topics.flatMap((topic) =>
    Array.from({ length: countOfEach }, () => ({ embedding: embed(topic), topic })),
  );
}

// 1. A cell may hold a whole embedding, beside any other columns.
const examples = messages(["billing", "delivery", "login"], 10);
const model = new HyperboxClassifier().fit(examples, "topic");

// 2. Add a topic later, from its examples alone.
model.partialFit(messages(["returns"], 10), "topic");
console.log(`Topics: ${model.classes.join(", ")}`);

// 3. Leave the messages that the model is unsure of to a person.
const inbox = messages(TOPICS, 100);
const probabilities = model.predictProba(inbox);
const sure = inbox.filter((_, row) => Math.max(...probabilities[row]) >= 0.8);

console.log(`Accuracy on all ${inbox.length} messages: ${model.score(inbox, "topic").toFixed(2)}`);
console.log(`Accuracy on the ${sure.length} that it is sure of: ${model.score(sure, "topic").toFixed(2)}`);
