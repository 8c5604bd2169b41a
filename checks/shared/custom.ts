import type { Check } from "../../src/model/check";

/** A check whose rule is the user's SELECT. It is a state, but for findings that say when they happened. */
export function customCheck(name: string, sql: string): Check {
  return {
    name,
    kind: "state",
    severity: "warning",
    needs: [],
    sql,

    find({ selected }) {
      const result = selected.get(name);
      if (!Array.isArray(result)) throw result;
      return result;
    },
  };
}
