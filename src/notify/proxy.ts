import type { RequestOptions } from "node:https";
import { checkServerIdentity } from "node:tls";

const DIRECT: RequestOptions = { agent: false };

/** How to reach a URL: directly, or through the proxy that the environment names for it. */
export async function routeTo(url: URL, signal: AbortSignal): Promise<RequestOptions> {
  // Few proxies will tunnel to a plain HTTP port, and such a receiver is mostly on the local network.
  if (url.protocol !== "https:") return DIRECT;
  const { getProxyForUrl } = await import("proxy-from-env");
  const proxy = getProxyForUrl(url.origin);
  // ALL_PROXY often names a SOCKS proxy, which the agent cannot speak to.
  if (!/^https?:/i.test(proxy)) return DIRECT;
  if (!URL.canParse(proxy)) throw new Error("could not be reached, since HTTPS_PROXY is not a URL");
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return {
    agent: new HttpsProxyAgent(proxy, { signal }),
    // The agent forgets a host that is an IP address, and would check its certificate against "localhost".
    checkServerIdentity: (_, certificate) =>
      checkServerIdentity(url.hostname.replace(/[[\]]/g, ""), certificate),
  };
}
