import fc from "fast-check";
import { expect, test } from "vitest";
import { maskJson, maskName, maskQuoted, maskSecrets } from "../../src/secrets/mask";
import { excerpt } from "../../src/text/display";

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
  `Malformed: sk-proj-live-${SECRET}`,
  `Malformed: act.one.two.${SECRET}`,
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

const PASSWORDS = ["a!b", "correcthorse", "Tr0ub4dor&3", "p@ss.w0rd", "пароль"];
const PASSWORD_PLACES = [
  "login failed { user: 'acme', password: 'X' }",
  "Client(username='acme', password='X')",
  '{"pass":"X"}',
  String.raw`{\"db_password\": \"X\"}`,
  "password: X",
  "the password is X",
  "PGPASSWORD=X psql",
  "user=acme&passwd=X&next=home",
  "run --password X --verbose",
  'login with password "X" failed',
  "secret_key='X'",
  "<password>X</password>",
  "postgres://bot:X@db.example/app",
  "curl -u acme:X https://api.example",
  "curl -s -uacme:X https://api.example",
  "['curl', '--proxy-user', 'acme:X']",
  "Command failed: mysql -u bot -pX app",
  "mysqldump -P3306 -p'X' app",
  "Command '['/usr/bin/mariadb', '-u', 'bot', '-pX', 'app']' returned 1",
  "sshpass -p X ssh -p 22 host",
  "sshpass -pX ssh host",
  "['sshpass', '-p', 'X', 'ssh', '-p', '22']",
  String.raw`[\"redis-cli\",\"-a\",\"X\"]`,
  'docker login -u bot -p "X" registry.example',
  "instaloader -l acme -p X",
  "totp_seed=X",
  'locator.fill("X")',
  "page.fill('#login', 'X')",
  '[{"name":"li_at","value":"X","domain":".example.com"}]',
  "{ value: 'X', name: 'sid' }",
  "Cookie: lang=en; unheard_of=X; theme=dark",
  "'set-cookie': ['sid=X; Path=/; HttpOnly']",
  "cookies={'ct0': 'X'}",
  "<Cookie sid=X for .example.com/>",
  "'set-cookie': [\n  'a=X; Path=/',\n  'b=X; HttpOnly'\n]",
  "Cookie:  sid=X",
  "{ userPass: 'X', dbPwd: 'X' }",
  "SMTPPASS=X",
  "password:\tX",
  "password      = X",
  "password:\n    'X'",
  'form-data; name="password"\r\n\r\nX\r\n--1',
  "client_secret: X",
  "auth=('X', 'X')",
  "credentials: { key: 'X' }",
  '{"tokens": {"acme": "X"}}',
  "cookies=[('X', 'X')]",
  "no answer from bot:X@proxy.example:7000",
  "no answer from 10.0.0.1:8080:bot:X",
];

test.each(PASSWORD_PLACES)("masks any password in %s", (place) => {
  for (const password of PASSWORDS) {
    const masked = maskSecrets(place.replaceAll("X", password));
    expect(masked.replaceAll(/=\[masked\]/g, "=X").replaceAll("[masked]", "X")).toBe(
      place.replace("=en", "=X").replace("=dark", "=X"),
    );
    expect(maskSecrets(masked)).toBe(masked);
  }
});

test.each(["pin=X", "PIN: X", '{"pin":"X"}', "sim_pin=X&to=1", "2FA code: X", "{'verificationCode': X}"])(
  "masks the digits in %s",
  (place) => expect(maskSecrets(place.replace("X", "482193"))).toBe(place.replace("X", "[masked]")),
);

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const BASE62 = `${LOWER}${LOWER.toUpperCase()}0123456789`;
const ALPHABETS = {
  hex: "0123456789abcdef",
  base32: `${LOWER.toUpperCase()}234567`,
  base36: `${LOWER}0123456789`,
  base62: BASE62,
  base64: `${BASE62}+/`,
  base64url: `${BASE62}-_`,
  letters: LOWER + LOWER.toUpperCase(),
};
const BARE_PLACES = [
  "request failed: X",
  "401 for `123456789:X`",
  "GET /cb?code=X&state=1",
  "app 1234567890|X is not valid",
  "POST /services/T0AB/B0CD/X 404",
  "POST /api/v10/webhooks/1234567890/X",
  "https://example.com/hook/X/send",
  "{'unheard_of': 'X'}",
];

test.each(Object.entries(ALPHABETS))("masks generated %s tokens that have no label", (_name, alphabet) => {
  const digit = fc.noBias(fc.constantFrom(...alphabet));
  const tokens = fc.sample(
    fc.noBias(fc.string({ unit: digit, minLength: 24, maxLength: 64, size: "max" })),
    2000,
  );
  const leaks = tokens.filter((token, index) => {
    const masked = maskQuoted(BARE_PLACES[index % BARE_PLACES.length].replace("X", token));
    return Array.from(token.slice(15), (_, start) => token.slice(start, start + 16)).some((part) =>
      masked.includes(part),
    );
  });
  // Now and then, chance spells something that can be spoken.
  expect(leaks.length, leaks.join(" ")).toBeLessThanOrEqual(tokens.length / 200);
});

test.each([
  "the access token has expired",
  "token: expired",
  "the password is outdated",
  "failed to pin: rate limited",
  "pin=813744226420795884, pin_id=4821, pin/4821, publish:pin:4821 and spin=4821",
  "mysql -u bot -p app; mkdir -p /srv && cp -pr a b",
  "['mysql', '-p', 'app']",
  "mysql-proxy --port 1 -pool",
  "sshpass -e ssh -p 22 host, docker run -p 80:80 app",
  "mongosh -u bot -p --host db",
  "failed to refresh token: invalid_grant",
  "could not get token: ECONNRESET",
  "password: must be at least 8 characters",
  'password authentication failed for user "bot"',
  "Access denied for user 'bot'@'localhost' (using password: YES)",
  'unrecognized token: "#"',
  "Unexpected token '<', \"<!DOCTYPE \"... is not valid JSON",
  "https://shop.example/?key=shoes",
  "Bearer authentication failed",
  "Invalid OAuth access token (code 190)",
  '{"error":{"type":"OAuthException","code":190,"error_subcode":463,"token_type":"bearer"}}',
  "exit code=137, status code=429, error code=ERR_BAD_REQUEST",
  "task-force-meeting-notes-for-september",
  "POST https://graph.facebook.com/v19.0/17841400123456789/media_publish returned 400",
  "https://api.x.com/2/tweets/1789012345678901234 and urn:li:share:7212345678901234567",
  "at ClientRequest.onSocketTimeout (/srv/bot/node_modules/axios/lib/adapters/http.js:412:19)",
  "net::ERR_SSL_VERSION_OR_CIPHER_MISMATCH, UNABLE_TO_VERIFY_LEAF_SIGNATURE",
  "requests.exceptions.ConnectionError: HTTPSConnectionPool(host='i.instagram.com', port=443)",
  "com.atproto.repo.createRecord: XRPCError, OAuth2AccessTokenError, getElementById",
  "cannot open /var/media/IMG_20260918_120455.jpg or clip-1080p-h264-aac-v2.mp4",
  "expired on 2026-09-18T12:00:00.000Z (20260918T120000Z)",
  "redirect_uri=https%3A%2F%2Fexample.com%2Foauth%2Fcallback",
  "Zugriffsberechtigungsüberprüfung fehlgeschlagen: Geschwindigkeitsbegrenzung",
  "TypeError: Cannot read properties of undefined (reading 'accessToken')",
  "locator.fill: Timeout 30000ms exceeded, waiting for locator('#password')",
  "the session cookie is missing; max_tokens=4096",
  "code=rateLimitExceeded, Auth: InvalidToken",
  "BadPassword: You can log in with your linked account",
  "could not read secret: permission denied",
  "bad credentials: (can't log in, it's locked)",
  "cache bypass: enabled",
  "Missing credentials: ['X_API_KEY', 'X_API_SECRET']",
  'Invalid credentials: {"error":"invalid_grant"}',
  "Enter password:\nLogin failed",
  "mailto:bot@example.com, at /srv/bot.min.js:41:anonymous:9 and ssh://git@example.com:22/a",
  "cannot open /srv/2026-09-18_summer-sale_1080x1920_v2.mp4",
  "sk-marketing-bratislava-2, act.now.climate.campaign and AQUA_marine_swimwear_official",
  "x-rate-limit-remaining: 0, x-rate-limit-reset: 1789750800",
  "ec2-203-0-113-25.eu-west-1.compute.amazonaws.com is not known",
])("leaves %j", (text) => expect(maskQuoted(text)).toBe(text));

test("an app password is no word, though it can be spoken", () => {
  expect(maskQuoted("app password mapo-ruti-seno-lake rejected")).toBe("app password [masked] rejected");
});

test("an id that we cite stays, though the same text in an error would not", () => {
  const id = "3f2b8c1e-9a4d-4e7b-b6f0-5c8d2a1e7f93";
  expect([maskSecrets(`post/${id}`), maskQuoted(`no ${id}`, `post/${id}`), maskQuoted(`no ${id}`)]).toEqual([
    `post/${id}`,
    `no ${id}`,
    "no [masked]",
  ]);
});

test("masked names stay apart, and masking one again changes nothing", () => {
  const names = ["a", "b"].map((token) => maskName(`https://x.example/?token=${token}&page=2`));
  expect(names[0]).toMatch(/^https:\/\/x\.example\/\?token=\[masked:\w{12}\]&page=2$/);
  expect([new Set(names).size, names.map(maskName)]).toEqual([2, names]);
});

test("in JSON, a value is masked by its key, and an id is left", () => {
  const detail = {
    apiKey: "a",
    login: { password: 1234, pin: 4821 },
    pin: "813744226420795884",
    cookies: { sid: "b" },
    why: `no ${SECRET}`,
    media_id: SECRET,
  };
  expect(maskJson(detail, maskQuoted)).toEqual({
    apiKey: "[masked]",
    login: { password: "[masked]", pin: "[masked]" },
    pin: "813744226420795884",
    cookies: { sid: "[masked]" },
    why: "no [masked]",
    media_id: SECRET,
  });
});

test("a token is masked before its text is cut", () => {
  expect(excerpt(`bad: EAAB${SECRET}`, 20)).toBe("bad: [masked]");
});
