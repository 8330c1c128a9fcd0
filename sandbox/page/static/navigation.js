// Where the tab is. The member and the channel live in the address, so each tab has its own.

import { ask, findChannel, me, state } from "./connection.js";
import { byId, h } from "./dom.js";

export const DISCORD_LINK =
  /^https:\/\/(?:\w+\.)?discord\.com\/channels\/(?:\d+|@me)\/(\d+)(?:\/(\d+))?\/?$/;

export function address(channel, member = me()) {
  const unique =
    state.members.filter((other) => other.name.toLowerCase() === member.name.toLowerCase())
      .length === 1;
  return `/?${new URLSearchParams({ as: unique ? member.name : member.id, in: channel })}`;
}

export function setDrawer(open) {
  document.body.classList.toggle("drawer-open", open);
  byId("menu").setAttribute("aria-expanded", open);
}

export async function followAddress() {
  const query = new URLSearchParams(location.search);
  const target = location.hash.slice(1);
  setDrawer(false);
  await ask("open", {
    member: query.get("as") ?? "",
    channel: (query.get("in") ?? "").slice(0, 20),
  });
  const message = byId(`message-${target}`);
  message?.scrollIntoView({ block: "center" });
  message?.animate({ backgroundColor: ["#5560e855", "transparent"] }, 2000);
}

/** A link within the page. It is a true link, so it also opens in a new tab. */
export function placeLink(selector, href, attributes, ...children) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", href);
    followAddress();
  };
  return h(selector, { href, onclick, ...attributes }, children);
}

/** A link to any address; those to Discord's channels and messages stay in the page. */
export function link(selector, url, ...children) {
  const [, channel, message] = DISCORD_LINK.exec(url) ?? [];
  if (channel && findChannel(channel)) {
    return placeLink(selector, address(channel) + (message ? `#${message}` : ""), {}, children);
  }
  if (channel || !/^https?:\/\//i.test(url)) {
    return h(
      selector,
      { role: "link", "aria-disabled": "true", title: "You cannot open this here." },
      children,
    );
  }
  return h(
    selector,
    { href: url, title: url, target: "_blank", rel: "noopener noreferrer" },
    children,
  );
}
