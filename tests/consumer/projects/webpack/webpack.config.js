export default {
  mode: "production",
  entry: "./main.js",
  // Webpack would warn of the size of the wasm and the data sets, which load only when used.
  performance: false,
};
