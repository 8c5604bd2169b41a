import { defineConfig } from "vitest/config";

export default defineConfig({
  // The limits only stop a hang. No test asserts a speed.
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/announce.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
