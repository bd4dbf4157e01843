export * from "../../../kernel/contract/step-grid";
export { toSteps } from "../../../kernel/js/step-grid";
