// Discord's flavour of Markdown, as DOM nodes. At each place in the text the first rule that fits wins.

import { findChannel, findUser, state } from "./connection.js";
import { h, icon } from "./dom.js";
import { DISCORD_LINK, address, link, placeLink } from "./navigation.js";
import { timestamp } from "./times.js";

const LIST_ITEM = /^( *)([-*]|\d{1,9}\.) +(.*)$/;
const DEEPEST_LIST = 11;

// These start a line, and take the line's end with them.
const BLOCKS = [
  [/>>> ([^]*)/y, ([, text], within) => !within.quote && quote(text)],
  [
    /(?:> .*(?:\n|$))+/y,
    ([text], within) => !within.quote && quote(text.replace(/^> /gm, "").replace(/\n$/, "")),
  ],
  [/(#{1,3}) +(?!#)(\S.*)\n*/y, ([, marks, text]) => h(`h${marks.length + 1}`, {}, inline(text))],
  [/-# +(\S.*)\n?/y, ([, text]) => h("small", {}, inline(text))],
  [
    / *(?:[-*]|\d{1,9}\.) +\S.*\n?(?:(?: *(?:[-*]|\d{1,9}\.) +| +)\S.*\n?)*/y,
    ([text]) => list(text.trimEnd().split("\n")),
  ],
];

const SPANS = [
  [/\\([^0-9A-Za-z\s])/uy, ([, character]) => character],
  [/```(?:[\w+#.-]+\n)?\n*([^]+?)\n*```\n?/y, ([, code]) => h("pre", {}, h("code", {}, code))],
  [/(``?)([^]*?[^`])\1(?!`)/y, ([, , code]) => h("code", {}, code)],
  [/<a?:(\w+):(\d+)>/y, ([, name, id]) => emoji({ name, id })],
  [/<@!?(\d+)>/y, ([, id]) => userMention(id)],
  [/<@&(\d+)>/y, ([, id]) => roleMention(id)],
  [/@(?:everyone|here)/y, ([text]) => mention(text)],
  [/<#(\d+)>/y, ([, id]) => channelMention(id)],
  [/<\/([-'\p{L}\p{N}\p{M}_ ]+):\d+>/uy, ([, name]) => commandMention(name)],
  [
    /<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y,
    ([, seconds, style]) => timestamp(Number(seconds), style ?? "f"),
  ],
  [
    /\[((?:\\.|[^[\]\\\n])+)\]\(<?(https?:\/\/[^\s<>()]+(?:\([^\s()]*\)[^\s<>()]*)*)>?(?: "[^"]*")?\)/y,
    ([, text, url]) => link("a", url, inline(text)),
  ],
  [/<(https?:\/\/[^\s>]+)>/y, ([, url]) => bareLink(url)],
  [/https?:\/\/[^\s<]+[^<.,:;"')\]\s]/y, ([url]) => bareLink(url)],
  [/\|\|([^]+?)\|\|/y, ([, text]) => spoiler(inline(text))],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, ([, text]) => h("strong", {}, inline(text))],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, ([, text]) => h("u", {}, inline(text))],
  [
    /\*(?=[^\s*])((?:\*\*|\\[^]|[^*\\])+?)(?<!\s)\*(?!\*)/y,
    ([, text]) => h("em", {}, inline(text)),
  ],
  [/(?<!\w)_((?:__|\\[^]|[^\\_])+?)_(?!\w)/y, ([, text]) => h("em", {}, inline(text))],
  [/~~((?:\\[^]|[^\\])+?)~~/y, ([, text]) => h("s", {}, inline(text))],
];

export const markdown = (text, within = {}) => parse(text, BLOCKS, within);
export const inline = (text) => parse(text, [], {});

function parse(text, blocks, within) {
  const nodes = [];
  for (let at = 0; at < text.length;) {
    const startsLine = at === 0 || text[at - 1] === "\n";
    const [node, length] = firstFit(startsLine ? [...blocks, ...SPANS] : SPANS, text, at, within);
    if (typeof node === "string" && typeof nodes.at(-1) === "string")
      nodes[nodes.length - 1] += node;
    else nodes.push(node);
    at += length;
  }
  return nodes;
}

function firstFit(rules, text, at, within) {
  for (const [pattern, build] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    const node = match && build(match, within);
    if (node) return [node, match[0].length];
  }
  return [text[at], 1];
}

const quote = (text) => h("blockquote", {}, markdown(text, { quote: true }));
const mention = (text) => h("span.mention", {}, text);

function list(lines, depth = 1) {
  const [, indent, marker] = LIST_ITEM.exec(lines[0]);
  const items = [];
  for (const line of lines) {
    const item = LIST_ITEM.exec(line);
    const last = items.at(-1);
    if (item && (item[1].length <= indent.length || depth === DEEPEST_LIST))
      items.push({ text: item[3], below: [] });
    else if (item || last.below.length) last.below.push(line);
    else last.text += `\n${line.trim()}`;
  }
  const start = parseInt(marker, 10);
  const children = items.map(({ text, below }) =>
    h("li", {}, inline(text), below.length && list(below, depth + 1)),
  );
  return Number.isNaN(start) ? h("ul", {}, children) : h("ol", { start }, children);
}

export function emoji({ name, id }) {
  if (!id) return h("span.emoji", {}, name);
  const onerror = (event) => event.target.replaceWith(`:${name}:`);
  return h("img.emoji", {
    src: `/cdn/emojis/${id}.png`,
    alt: `:${name}:`,
    title: `:${name}:`,
    onerror,
  });
}

function userMention(id) {
  const user = state.known.includes(id) ? findUser(id) : null;
  return mention(`@${user?.name ?? "unknown-user"}`);
}

function roleMention(id) {
  const role = state.guilds.flatMap((guild) => guild.roles).find((role) => role.id === id);
  return mention(`@${role?.name.replace(/^@/, "") ?? "unknown-role"}`);
}

function channelMention(id) {
  const channel = findChannel(id);
  if (!channel) return mention("#unknown");
  return placeLink(
    "a.mention",
    address(id),
    {},
    icon(channel.parent ? "thread" : "text"),
    channel.name,
  );
}

function commandMention(name) {
  const onclick = () => document.dispatchEvent(new CustomEvent("choose-command", { detail: name }));
  return h("button.mention", { type: "button", onclick }, `/${name}`);
}

function bareLink(url) {
  const [, id, message] = DISCORD_LINK.exec(url) ?? [];
  const channel = id && findChannel(id);
  if (!channel) return link("a", url, url);
  return link("a.mention", url, icon("text"), channel.name, message && [" › ", icon("direct")]);
}

function spoiler(children) {
  const cover = h(
    "span.spoiler",
    { role: "button", tabindex: 0, "aria-label": "Spoiler" },
    h("span", {}, children),
  );
  const reveal = () => cover.replaceWith(h("span.spoiled", {}, children));
  cover.addEventListener("click", reveal);
  cover.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && reveal());
  return cover;
}
