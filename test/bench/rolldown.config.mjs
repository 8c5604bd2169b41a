export default {
  input: "./test/bench/main.ts",
  platform: "node",
  external: /^[\w@]/,
  output: { file: "node_modules/.cache/bench/main.js", format: "cjs", codeSplitting: false },
};
