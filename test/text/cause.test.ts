import { expect, test } from "vitest";
import { causeFinder, causeOf } from "../../src/model/cause";

/** By the plain way and by the quick one, which must agree. */
function cause(error) {
  const reason = `post failed: ${error}`;
  expect(causeFinder({})("c", reason)).toBe(causeOf("c", reason, {}));
  return causeOf("c", reason, {});
}

test.each([
  ["too long: 464 graphemes", "too long: 595 graphemes"],
  ["too long (464/300)", "too long (595/300)"],
  ["too long (464 > 300)", "too long (595 > 300)"],
  ["wait 5 minutes", "wait 1 hour 3 minutes"],
  ["no such file: /tmp/tmpqwxz", "no such file: /tmp/tmpmnbv"],
  ["overloaded (request id: gtuprHdx)", "overloaded (request id: FnFxMEpv)"],
  ["login failed for fern@example.com", "login failed for moss@example.com"],
  ['User "fern" not found', 'User "moss" not found'],
])("%j and %j are one cause", (a, b) => expect(cause(a)).toBe(cause(b)));

test.each([
  ["got 401 from the API", "got 503 from the API"],
  ["failed with 403", "failed with 429"],
  ["exit 1", "exit 137"],
  ["401 status code", "500 status code"],
  ["oauth2_invalid_grant", "oauth2_rate_limited"],
  ["ERR_HTTP2_STREAM_ERROR", "ERR_HTTP2_GOAWAY_SESSION"],
])("%j and %j are two causes", (a, b) => expect(cause(a)).not.toBe(cause(b)));
