declare module "ml-cart" {
  export class DecisionTreeClassifier {
    constructor(options: { maxDepth: number });
    train(X: readonly number[][], y: readonly number[]): void;
    predict(X: readonly number[][]): number[];
  }
}
