/** Lengths are in characters. */
export const LIMITS = {
  bytes: 64 * 1024 * 1024,
  findings: 200_000,
  target: 1000,
  label: 200,
  text: 10_000,
  depth: 32,
  jsonValues: 4_000_000,
  effectKey: 1000,
  effectScope: 200,
  configBytes: 1024 * 1024,
} as const;
