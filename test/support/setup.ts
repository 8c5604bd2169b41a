import fc from "fast-check";

// A developer's own database and webhook must stay out of the tests.
for (const name of Object.keys(process.env)) if (name.startsWith("SUPERVISE_")) delete process.env[name];

fc.configureGlobal({ seed: 20260918, numRuns: 200 });
