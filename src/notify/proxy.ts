import type { Agent } from "node:http";

/** The way through the proxy that the environment names for a URL, or false for a direct connection. */
export async function proxyAgent(url: URL, signal: AbortSignal): Promise<Agent | false> {
  // Few proxies will tunnel to a plain HTTP port, and such a receiver is mostly on the local network.
  if (url.protocol !== "https:") return false;
  const { getProxyForUrl } = await import("proxy-from-env");
  const proxy = getProxyForUrl(url.origin);
  // ALL_PROXY often names a SOCKS proxy, which the agent cannot speak to.
  if (!/^https?:/i.test(proxy)) return false;
  if (!URL.canParse(proxy)) throw new Error("could not be reached, since HTTPS_PROXY is not a URL");
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  return new HttpsProxyAgent(proxy, { signal });
}
