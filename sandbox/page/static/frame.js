// Everything around the messages: members, servers, channels, the clock and the settings.

import { ask, findChannel, me, openChannel, openGuild, state } from "./connection.js";
import { avatar, badge, byId, fill, h, icon } from "./dom.js";
import { address, placeLink, setDrawer } from "./navigation.js";
import { formatTime } from "./times.js";

const root = document.documentElement;
let lastGuild;
let drawnLocales;

if (localStorage.theme) root.style.colorScheme = localStorage.theme;
byId("theme").addEventListener("click", () => {
  const dark = localStorage.theme
    ? localStorage.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.style.colorScheme = localStorage.theme = dark ? "light" : "dark";
});
byId("menu").addEventListener("click", () => setDrawer(byId("menu").ariaExpanded === "false"));
byId("scrim").addEventListener("click", () => setDrawer(false));
for (const button of document.querySelectorAll("[data-seconds]")) {
  button.addEventListener("click", () => ask("skip", { seconds: Number(button.dataset.seconds) }));
}
for (const control of [byId("dms-open"), byId("locale")]) {
  control.addEventListener("change", () =>
    ask("settings", { dms_open: byId("dms-open").checked, locale: byId("locale").value }),
  );
}

export function drawStatus() {
  let text = "";
  if (!state.connected) text = "The sandbox is not answering. Trying again…";
  else if (!state.me) text = "This sandbox has no members.";
  else if (!state.online) text = `${state.bot.name} is offline.`;
  byId("status").hidden = !text;
  if (byId("status").textContent !== text) byId("status").textContent = text;
}

export function drawFrame(changes) {
  byId("time").hidden = !state.canSkip;
  byId("now").textContent = formatTime(state.now, "clock");
  if (!["me", "open", "members", "guilds", "channels"].some((key) => key in changes)) return;
  const guild =
    openGuild() ?? state.guilds.find((guild) => guild.id === lastGuild) ?? state.guilds[0];
  lastGuild = guild?.id;
  redraw("members", state.members.map(memberLink));
  redraw("servers", [directLink(), ...state.guilds.map(serverLink)]);
  byId("server-name").textContent = guild?.name ?? "Direct messages";
  drawChannels(guild);
  drawTitle();
  drawSettings();
}

/** Keep the links that have not changed, and with them the keyboard's focus. */
function redraw(id, children) {
  const parent = byId(id);
  const wanted = children.flat().filter(Boolean);
  wanted.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.children.length > wanted.length) parent.lastChild.remove();
}

const direct = () => state.channels.find((channel) => !channel.guild);
const badges = (channels) => channels.reduce((sum, channel) => sum + channel.badge, 0);

function memberLink(member) {
  const attributes = { "aria-current": member.id === state.me && "true", "data-name": member.name };
  return placeLink(
    "a",
    address(state.open, member),
    attributes,
    avatar(member),
    h("span.name", {}, member.name),
    badge(member.badge),
  );
}

function directLink() {
  const { id, badge: count } = direct();
  const attributes = {
    "aria-label": "Direct messages",
    title: "Direct messages",
    "aria-current": id === state.open && "page",
  };
  return placeLink("a", address(id), attributes, icon("direct"), badge(count));
}

function serverLink(guild) {
  const channels = state.channels.filter((channel) => channel.guild === guild.id);
  const initials = guild.name
    .split(/\s+/)
    .slice(0, 3)
    .map((word) => [...word][0]);
  const attributes = {
    "aria-label": guild.name,
    title: guild.name,
    "aria-current": guild === openGuild() && "page",
  };
  return (
    channels.length &&
    placeLink("a", address(channels[0].id), attributes, initials.join(""), badge(badges(channels)))
  );
}

function channelLink(channel) {
  const attributes = {
    "aria-current": channel.id === state.open && "page",
    "data-name": channel.name,
    "data-unread": channel.unread,
    "data-archived": channel.archived,
  };
  const mark = channel.guild ? !channel.parent && icon("text") : avatar(state.bot);
  const selector = channel.parent ? "a.thread" : "a";
  return placeLink(
    selector,
    address(channel.id),
    attributes,
    mark,
    h("span.name", {}, channel.name),
    badge(channel.badge),
  );
}

function drawChannels(guild) {
  const texts = state.channels.filter((channel) => channel.guild === guild?.id && !channel.parent);
  const listed = (thread) => !thread.archived || thread.badge || thread.id === state.open;
  const threadsOf = (text) =>
    state.channels.filter((thread) => thread.parent === text.id && listed(thread));
  redraw("channels", [
    h("p.caption", {}, "Direct messages"),
    channelLink(direct()),
    texts.length && h("p.caption", {}, "Text channels"),
    texts.flatMap((text) => [text, ...threadsOf(text)]).map(channelLink),
  ]);
}

function drawTitle() {
  const channel = openChannel();
  const parent = findChannel(channel.parent);
  redraw("title", [
    parent &&
      placeLink(
        "a.parent",
        address(parent.id),
        {},
        icon("text"),
        h("span.name", {}, parent.name),
        "›",
      ),
    channel.guild ? icon(parent ? "thread" : "text") : avatar(state.bot),
    h("h1", {}, channel.name),
    channel.archived && h("span.tag.quiet", {}, "Archived"),
    channel.topic && h("p.topic", {}, channel.topic),
  ]);
  const waiting = badges(state.channels);
  fill(byId("menu"), icon("menu"), badge(waiting));
  document.title = `${waiting ? `(${waiting}) ` : ""}${me().name} · ${channel.name}`;
}

function drawSettings() {
  if (drawnLocales !== state.locales) {
    const nameOf = (code) =>
      new Intl.DisplayNames(code, { type: "language", languageDisplay: "standard" }).of(code);
    fill(
      byId("locale"),
      state.locales.map((code) => h("option", { value: code }, nameOf(code))),
    );
    drawnLocales = state.locales;
  }
  byId("settings-name").textContent = `${me().name}’s settings`;
  byId("dms-open").checked = me().dmsOpen;
  byId("locale").value = me().locale;
}
