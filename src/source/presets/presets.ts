import type { Preset } from "./preset";

export const PRESETS: Record<string, Preset> = {};
