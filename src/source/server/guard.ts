import { SECOND } from "../../time/duration";
import type { SourceSpec } from "../mapping";
import { SqlMistake } from "../session";
import type { Driver } from "./driver";
import { timedOut } from "./failures";

/** The server enforces the time limit. This much later we give up on the server too. */
const GRACE = 3 * SECOND;

/** Makes each query end: by itself, at our own time limit, or when its callback throws. Those two end the connection. */
export function guarded(driver: Driver, spec: SourceSpec, onEnd: () => void): Driver {
  const query: Driver["query"] = (sql, onRow) =>
    new Promise((resolve, reject) => {
      let isOver = false;
      const end = (error: unknown): void => {
        isOver = true;
        clearTimeout(limit);
        driver.destroy();
        onEnd();
        reject(error);
      };
      const limit = setTimeout(() => end(timedOut(spec)), spec.timeout + GRACE);
      const visit: typeof onRow = (values) => {
        try {
          if (!isOver) onRow?.(values);
        } catch (error) {
          end(error);
        }
      };
      driver
        .query(sql, visit)
        .then(resolve, (error) => (error instanceof SqlMistake ? reject(error) : end(error)))
        .finally(() => clearTimeout(limit));
    });
  return { ...driver, query };
}
