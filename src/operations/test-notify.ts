import { invalid, messageOf } from "../common/errors";
import type { Locations } from "../config/locations";
import { resolveSetup } from "../config/setup";
import type { Message } from "../model/results";
import { receiversOf } from "../notify/receivers";
import { iso } from "../time/day";

export interface TestResult {
  receiver: string;
  sent: boolean;
  error: string | null;
}

/** Sends each receiver one message with no findings. It opens neither the source nor the ledger. */
export async function testNotify(locations: Locations = {}): Promise<TestResult[]> {
  const receivers = receiversOf(resolveSetup(locations));
  if (receivers.length === 0)
    throw invalid("there is no receiver to test; add [notify] or [[notify.to]] to the config");
  const message: Message = {
    suite: "supervise",
    run_id: "test-notify",
    at: iso(Date.now()),
    findings: [],
    resolved: [],
    errors: [],
  };
  return Promise.all(
    receivers.map(({ title: receiver, send }) =>
      send(message).then(
        () => ({ receiver, sent: true, error: null }),
        (error) => ({ receiver, sent: false, error: messageOf(error.cause) }),
      ),
    ),
  );
}
