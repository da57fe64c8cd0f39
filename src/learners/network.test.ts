import { expect, test } from "vitest";
import { type NetworkSettings, scoreNetwork, trainNetwork } from "./network.ts";

const corners = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
].map((values) => ({ values }));
const exclusiveOr = [false, true, true, false];
const aida: NetworkSettings = {
  inputs: 2,
  hidden: 5,
  activation: "sigmoid",
  optimiser: { name: "sgd", rate: 0.3, momentum: 0.8 },
  batchSize: 1,
  epochs: 300,
  seed: 1,
};
const perceptron: NetworkSettings = {
  ...aida,
  hidden: 32,
  activation: "relu",
  optimiser: { name: "adam", rate: 0.01 },
  dropout: 0.2,
  batchSize: 4,
};

test.each([aida, perceptron])("$activation nodes learn what no line separates, and survive JSON", (settings) => {
  const { network, losses } = trainNetwork(corners, exclusiveOr, settings);
  const scores = scoreNetwork(JSON.parse(JSON.stringify(network)), corners);
  expect(Array.from(scores, (score) => score > 0)).toEqual(exclusiveOr);
  expect(scores).toEqual(scoreNetwork(network, corners));
  expect(losses).toHaveLength(300);
  expect(losses.at(-1)).toBeLessThan(losses[0] / 5);
});

test("sparse rows train the same network as dense ones", () => {
  const dense = [{ values: [0, 2, 0] }, { values: [1, 0, 3] }];
  const sparse = [
    { columns: [1], values: [2] },
    { columns: [0, 2], values: [1, 3] },
  ];
  const settings = { ...perceptron, inputs: 3, epochs: 5 };
  expect(trainNetwork(sparse, [true, false], settings)).toEqual(trainNetwork(dense, [true, false], settings));
});

test("momentum speeds convergence, at which training stops", () => {
  const epochsWith = (momentum) =>
    trainNetwork(corners, [false, false, false, true], {
      ...aida,
      optimiser: { name: "sgd", rate: 0.1, momentum },
      epochs: 5000,
      batchSize: 4,
      convergence: { tolerance: 1e-4, patience: 10 },
    }).losses.length;
  expect(epochsWith(0.9)).toBeLessThan(epochsWith(0) / 2);
});
