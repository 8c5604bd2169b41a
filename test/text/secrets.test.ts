import { expect, test } from "vitest";
import { excerpt } from "../../src/text/display";
import { maskSecrets } from "../../src/text/secrets";

const SECRET = "q7Zx9Lm2Vb8Nc4Rt6Yp1Kd3Hs5";

test.each([
  `https://graph.example/me?access_token=${SECRET}&x=1`,
  `next=%2Fme%3Faccess_token%3D${SECRET}`,
  `{"refresh_token": "${SECRET}"}`,
  `{\\"accessToken\\":\\"${SECRET}\\"}`,
  `{'client_secret': '${SECRET}'}`,
  `Authorization: Bearer ${SECRET}`,
  `x-api-key: ${SECRET}`,
  `Invalid token ${SECRET}.`,
  `Invalid access token: 1234567890|${SECRET}`,
  `'Authorization': 'OAuth ${SECRET}'`,
  `Authorization: ${SECRET}`,
  `error:\\nEAAG${SECRET}`,
  `access_token\\u003d${SECRET}`,
  `%22access_token%22%3A%22${SECRET}%22`,
  `&quot;access_token&quot;:&quot;${SECRET}`,
  `('access_token', b'${SECRET}')`,
  `map[access_token:[${SECRET}]]`,
  `The access token is ${SECRET}`,
  `Cookie: sessionid=${SECRET}`,
  `https://api.example/v1?key=${SECRET}`,
  `oauth_token="${SECRET}"`,
  `Malformed: EAAB${SECRET}`,
  `eyJhbGciOiJIUzI1NiJ9.${SECRET}.abc`,
  `https://me:${SECRET}@example.com`,
  `https://api.example/bot123456:${SECRET}/send`,
])("masks %s, once and for all", (text) => {
  const masked = maskSecrets(text);
  expect(masked).toContain("[masked]");
  expect(masked).not.toContain(SECRET.slice(0, 8));
  expect(maskSecrets(masked)).toBe(masked);
});

test.each([
  "the access token has expired",
  "token: expired",
  "https://shop.example/?key=shoes",
  "Bearer authentication failed",
  "Invalid OAuth access token (code 190)",
  "trace id 9f2c41d07be3a65e9f2c41d0",
  "task-force-meeting-notes-for-september",
])("leaves %j", (text) => expect(maskSecrets(text)).toBe(text));

test("a token is masked before its text is cut", () => {
  expect(excerpt(`bad: EAAB${SECRET}`, 20)).toBe("bad: [masked]");
});
