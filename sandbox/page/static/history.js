// The open channel's messages. Only those that changed are redrawn, and the view stays at the end.

import { ask, me, openChannel, state } from "./connection.js";
import { avatar, byId, fill, h, icon } from "./dom.js";
import { markdown } from "./markdown.js";
import { drawMessage } from "./message.js";
import { dayOf, formatTime } from "./times.js";

const GROUP_SECONDS = 7 * 60;
const NEAR_END_PX = 60;
const scroller = byId("scroller");
const shown = new Map();
let following = true;
let lastTop = 0;
let drawnLocale;

export function scrollToEnd() {
  following = true;
  scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
}

scroller.addEventListener("scroll", () => {
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  // A picture that loads also moves the end away; only scrolling up means that the reader left it.
  following = atEnd || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
});
const resizes = new ResizeObserver(() => following && scrollToEnd());
resizes.observe(scroller);
resizes.observe(byId("history"));

export function drawHistory(changes, fresh) {
  const moved = "open" in changes || "me" in changes;
  const order = new Set(state.order);
  for (const [id, { element }] of shown) {
    if (!order.has(id)) {
      element.remove();
      shown.delete(id);
    }
  }
  if (drawnLocale !== me().locale) for (const { message } of shown.values()) put(message);
  drawnLocale = me().locale;
  fresh.forEach(put);
  arrange();
  if (moved || "earlier" in changes) drawIntro();
  const privateAnswer = fresh.some((message) => message.ephemeral && !message.edits);
  if (moved || privateAnswer) scrollToEnd();
}

function put(message) {
  const old = shown.get(message.id)?.element;
  const element = drawMessage(message);
  const focused = old?.contains(document.activeElement) && document.activeElement.dataset.customId;
  old?.replaceWith(element);
  shown.set(message.id, { message, element });
  if (focused)
    element
      .querySelector(`[data-custom-id="${CSS.escape(focused)}"]`)
      ?.focus({ preventScroll: true });
}

function arrange() {
  let previous;
  for (const id of state.order) {
    const { message, element } = shown.get(id);
    if (!element.isConnected)
      previous ? previous.element.after(element) : byId("messages").prepend(element);
    const newDay = !previous || dayOf(previous.message.at) !== dayOf(message.at);
    element.classList.toggle("continued", !newDay && continues(previous.message, message));
    if (newDay) element.dataset.day = formatTime(message.at, "D");
    else delete element.dataset.day;
    previous = { message, element };
  }
}

function continues(before, message) {
  const apart =
    message.used || message.replyTo || message.ephemeral || before.ephemeral || before.thread;
  return !apart && before.author.id === message.author.id && message.at - before.at < GROUP_SECONDS;
}

function drawIntro() {
  const channel = openChannel();
  if (state.earlier) {
    const button = h(
      "button.button.secondary",
      { type: "button", onclick: () => ask("earlier") },
      "Show earlier messages",
    );
    return fill(byId("intro"), button);
  }
  if (!channel.guild) {
    const words = `This is the start of ${me().name}’s direct messages with ${channel.name}.`;
    return fill(
      byId("intro"),
      avatar(state.bot),
      h("p.greeting", {}, channel.name),
      h("p", {}, words),
    );
  }
  const mark = h("span.emblem", {}, icon(channel.parent ? "thread" : "text"));
  const greeting = h(
    "p.greeting",
    {},
    channel.parent ? channel.name : `Welcome to #${channel.name}`,
  );
  const hint =
    !channel.parent &&
    state.welcome &&
    h("div.text.hint", { role: "note", "aria-label": "Welcome" }, markdown(state.welcome));
  return fill(byId("intro"), mark, greeting, hint);
}
