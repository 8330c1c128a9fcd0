// Timestamps, in the member's language and the browser's time zone, against the sandbox's clock.

import { me, state } from "./connection.js";
import { h } from "./dom.js";

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
  clock: { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};
// Each unit, its seconds, and the count from which the next unit takes over.
const UNITS = [
  ["second", 1, 60],
  ["minute", 60, 45],
  ["hour", 3600, 22],
  ["day", 86400, 26],
  ["month", 2629800, 11],
  ["year", 31557600, Infinity],
];

export const dayOf = (seconds) => new Date(seconds * 1000).toDateString();

export function formatTime(seconds, style) {
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(me().locale, STYLES[style]);
  const ahead = seconds - state.now;
  const [unit, size] = UNITS.find(([, size, limit]) => Math.round(Math.abs(ahead) / size) < limit);
  const count = Math.sign(ahead) * Math.round(Math.abs(ahead) / size);
  return new Intl.RelativeTimeFormat(me().locale).format(count, unit);
}

export function timestamp(seconds, style) {
  const attributes = { title: formatTime(seconds, "F"), "data-relative": style === "R" && seconds };
  return h("time", attributes, formatTime(seconds, style));
}

export function refreshRelativeTimes() {
  for (const element of document.querySelectorAll("time[data-relative]")) {
    const text = formatTime(Number(element.dataset.relative), "R");
    if (element.textContent !== text) element.textContent = text;
  }
}
