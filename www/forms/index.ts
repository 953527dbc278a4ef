export * from "./clicks.js";
export * from "./element.js";
export * from "./fields.js";
export * from "./problems.js";
