import { beginEffect, finishEffect } from "../../src/index";
import { saying, testCheck } from "../support/tester";

const effect = (outcome) => ({
  prepare({ where }) {
    const { token } = beginEffect({ key: "publish:post/12", scope: "acme" }, where);
    if (outcome) finishEffect({ key: "publish:post/12", scope: "acme", token, outcome }, where);
  },
});

testCheck("unsettled-effect", {
  passes: {
    "one in flight": effect(),
    "one that is done": effect("done"),
    "one that had no effect": effect("failed"),
  },
  finds: {
    "an unknown outcome": {
      ...effect("unknown"),
      want: [{ target: "effect/acme/publish:post/12", text: saying("--settle") }],
    },
  },
});
