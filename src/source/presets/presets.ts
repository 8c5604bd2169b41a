import { mixpost } from "./mixpost";
import { n8n } from "./n8n";
import { postiz } from "./postiz";
import type { Preset } from "./preset";
import { trypost, trypostMerged } from "./trypost";

export const PRESETS: Record<string, Preset> = {
  n8n,
  postiz,
  mixpost,
  trypost,
  "trypost-merged": trypostMerged,
};
