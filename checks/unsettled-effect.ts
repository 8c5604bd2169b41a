import { defineCheck } from "../src/model/check";
import { quote } from "../src/text/display";
import { escapePart } from "../src/text/unicode";

export const unsettledEffect = defineCheck({
  name: "unsettled-effect",
  kind: "state",
  severity: "error",
  needs: ["ledger"],

  *find({ unsettledEffects }, { zone }) {
    for (const { scope, key, startedAt } of unsettledEffects) {
      yield {
        target: `effect/${escapePart(scope, /[%/]/g)}/${key}`,
        reason: "an effect may or may not have happened",
        text:
          `${quote(key)} in scope ${quote(scope)}, begun ${zone.format(startedAt)}, may or may not have happened; ` +
          "look, then run: supervise once KEY --scope SCOPE --settle done|failed",
      };
    }
  },
});
