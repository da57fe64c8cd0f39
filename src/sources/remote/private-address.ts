import { type LookupAddress, lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { WebError } from "./web-error.ts";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

/** Whether an IP address is anything but an ordinary one on the internet. */
export function isPrivateAddress(ip: string): boolean {
  const address = ipaddr.process(ip);
  if (address.kind() === "ipv4") return address.range() !== "unicast";
  // Networks without IPv4 reach all of the old internet this way.
  if (address.match(NAT64)) return isPrivateAddress(address.toByteArray().slice(12).join("."));
  return address.range() !== "unicast" || !address.match(GLOBAL_IPV6);
}

function bareHostname({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

/** Whether a host lies in a private network now. False if it cannot be found. */
export function isPrivateHost(url: URL): Promise<boolean> {
  return new Promise((resolve) => {
    lookup(bareHostname(url), { all: true }, (error, found) => resolve(!error && anyPrivate(found)));
  });
}

function anyPrivate(found: LookupAddress[]): boolean {
  return found.some(({ address }) => isPrivateAddress(address));
}

function refusal({ host }: URL): WebError {
  return new WebError(`it leads to the private address ${host}; if you trust that, add --allow-host ${host}`);
}

/**
 * Refuses a private IP address at once. For a name, it gives the look-up to connect with, so that the address that is
 * checked is the one that is used.
 */
export function publicLookup(url: URL): LookupFunction {
  if (isIP(bareHostname(url)) && isPrivateAddress(bareHostname(url))) throw refusal(url);
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, found) => {
      if (error || anyPrivate(found)) done(error ?? refusal(url), []);
      else if (options.all) done(null, found);
      else done(null, found[0].address, found[0].family);
    });
}
