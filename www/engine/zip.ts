// The package's zip.js. Kept apart from index.js, a bundler drops it from pages that open no zip.
export * from "fflate";
