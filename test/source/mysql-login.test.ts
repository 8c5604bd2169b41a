import { generateKeyPairSync, privateDecrypt } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { workspace } from "../support/workspace";

// MariaDB, on which the other tests run, has no caching_sha2_password. So this server speaks only that login.

const KEYS = generateKeyPairSync("rsa", { modulusLength: 2048 });
const PEM = String(KEYS.publicKey.export({ type: "spki", format: "pem" }));
const SALT = "s";
/** Protocol 10, with secure connections and plugins, and no TLS. */
const GREETING = `\x0a9.0.0\0\x01\0\0\0${SALT.repeat(8)}\0\x08\x82\x2d\x02\0\x08\0\x15${"\0".repeat(10)}${SALT.repeat(12)}\0caching_sha2_password\0`;

/** Logs in with these parameters. Gives what init said, and the password if the server could read it. */
async function logIn(parameters: string): Promise<{ stderr: string; password: string | undefined }> {
  let password: string | undefined;
  const server = createServer((socket) => {
    const send = (number: number, text: string): boolean =>
      socket.write(
        Buffer.concat([Buffer.from([text.length, text.length >> 8, 0, number]), Buffer.from(text, "latin1")]),
      );
    send(0, GREETING);
    socket.on("error", () => {});
    socket.on("data", (packet: Buffer) => {
      const [number = 0, body] = [packet[3], packet.subarray(4)];
      if (number === 1) return send(2, "\x01\x04");
      if (body.length === 1) return send(number + 1, `\x01${PEM}`);
      const salted = privateDecrypt(KEYS.privateKey, body);
      password = String(salted.map((byte) => byte ^ SALT.charCodeAt(0)).subarray(0, -1));
      return socket.end();
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const w = workspace({ schema: null, config: null });
  w.write("key.pem", PEM);
  const url = `mysql://ann:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}/app?${parameters}`;
  const { stderr } = await w.start(["init", "--db", url]).done;
  return { stderr, password };
}

test.each(["server-public-key-path=key.pem", "get-server-public-key=true", "allowPublicKeyRetrieval=true"])(
  "without TLS, %s lets a first login send its password",
  async (parameters) => expect((await logIn(parameters)).password).toBe("hunter2"),
);

test.each(["", "get-server-public-key=false"])(
  "with %j, it keeps the password and names the remedies",
  async (parameters) => {
    expect(await logIn(parameters)).toEqual({
      password: undefined,
      stderr: expect.stringMatching(/server-public-key-path=FILE.*get-server-public-key=true/s),
    });
  },
);
